import { rankOperations } from '../../audit/record/rank.ts';
import type { RecordedCall } from '../../audit/types.ts';
import { nameOperation } from '../../model/operation.ts';
import { type Decision, strictest } from '../../model/risk.ts';
import type { createReplay, RecordedOperation, Replayed } from './replay.ts';

const MAX_RECORDS = 5;

/** Past calls whose verdicts would change alike. */
export type Change = {
  operation: string;
  before: Decision;
  /** Two decisions, the milder first, where the records leave it open. */
  after: Decision[];
  /** The setting that would decide, in the stricter case. */
  rule: string;
  groups?: Replayed['groups'];
  count: number;
  /** The numbers of the newest of them. */
  records: number[];
};

/** The verdicts that other settings would change, and those that they might. */
export function findChanges(
  calls: Iterable<RecordedCall>,
  replay: ReturnType<typeof createReplay>,
): { total: number; changed: Change[]; open: Change[] } {
  const changes = new Map<string, Change>();
  let total = 0;
  for (const call of calls) {
    total += 1;
    const found = compare(call, replay);
    if (found) {
      const key = JSON.stringify(found);
      const change = changes.get(key) ?? { ...found, count: 0, records: [] };
      changes.set(key, {
        ...change,
        count: change.count + 1,
        records: [...change.records, call.sequence].slice(0, MAX_RECORDS),
      });
    }
  }

  const sorted = [...changes.values()].toSorted((first, second) => second.count - first.count);
  return {
    total,
    changed: sorted.filter(({ after }) => after.length === 1),
    open: sorted.filter(({ after }) => after.length > 1),
  };
}

function compare(
  { verdict, agentId, shortened }: RecordedCall,
  replay: ReturnType<typeof createReplay>,
): Omit<Change, 'count' | 'records'> | undefined {
  const pairs = rankOperations(verdict.operations).map((was) => ({ was, now: keepAdvice(was, replay(was, agentId)) }));
  const before = strictest(pairs.map(({ was }) => was.decision));
  const mildest = strictest(pairs.map(({ now }) => now.mildest));
  const strict = strictest(pairs.map(({ now }) => now.decision));
  // Nothing is known of the operations that a shortened record left out.
  const after = [...new Set([mildest, shortened?.operationsLeftOut ? 'deny' : strict])];
  const isOpen = after.length > 1;
  const newlyGrouped = pairs.find(({ was, now }) => strict === 'ask' && now.groups && !was.rule.startsWith('rules['));
  if (!isOpen && strict === before && !newlyGrouped) {
    return undefined;
  }

  const cause = isOpen
    ? pairs.find(({ now }) => now.mildest !== now.decision)
    : pairs.find(({ was, now }) => now.decision === strict && was.decision !== strict);
  const lead = newlyGrouped ?? cause ?? pairs[0]!;
  return { operation: nameOperation(lead.was), before, after, rule: lead.now.rule, groups: lead.now.groups };
}

// Where no setting speaks, an adviser or a grant would have decided as it did.
function keepAdvice({ decision, rule }: RecordedOperation, now: Replayed): Replayed {
  const wasPolicy = /^(?:effects\.|rules\[|self-protection$|split$|enabled$|mode$)/.test(rule);
  return wasPolicy || now.basis !== 'default'
    ? now
    : { ...now, decision, rule, mildest: now.mildest === now.decision ? decision : now.mildest };
}
