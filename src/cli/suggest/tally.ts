import type { Outcome, RecordedCall } from '../../audit/types.ts';
import { foldAction, foldName } from '../../grammar/names.ts';
import { listScope } from '../../model/scope.ts';
import type { RecordedOperation } from './replay.ts';

const MAX_SAMPLES = 20;

/** What became of one operation, by one agent in one scope. A call counts once, however often it makes the operation. */
export type Tally = {
  /** The newest few that were counted. */
  samples: RecordedOperation[];
  agentId?: string;
  approved: number;
  observed: number;
  /** A time when somebody refused it or let it lapse, or a rule denied it. */
  refused?: RecordedOperation;
};

// A request that was cancelled, or still waits, says nothing either way.
const WITHHELD = new Set<Outcome>(['rejected', 'expired', 'asked']);

/** Counts the plain changes that were asked about only because they are changes. */
export function tallyChanges(calls: Iterable<RecordedCall>): Tally[] {
  const tallies = new Map<string, Tally>();
  for (const { verdict, effects, outcome, agentId, shortened } of calls) {
    const isPlainCall =
      !shortened &&
      effects.every((effect) => effect === 'read' || effect === 'write') &&
      verdict.operations.every(({ warnings, rule }) => warnings.length === 0 && rule !== 'self-protection');
    const counted = new Set<Tally>();
    for (const operation of verdict.operations.filter(({ effect }) => effect === 'write')) {
      const { cli, service, action, decision, rule } = operation;
      const key = JSON.stringify([cli, foldName(service), foldAction(action), listScope(operation), agentId]);
      const tally = tallies.get(key) ?? { samples: [], agentId, approved: 0, observed: 0 };
      tallies.set(key, tally);
      if (decision === 'deny' || (decision === 'ask' && WITHHELD.has(outcome))) {
        tally.refused ??= operation;
      }

      const isAsked = decision === 'ask' && rule === 'effects.write';
      const isApproved = rule === 'always-allow' || (isAsked && outcome === 'approved');
      if (isPlainCall && !counted.has(tally) && (isApproved || (isAsked && outcome === 'would-ask'))) {
        counted.add(tally);
        tally[isApproved ? 'approved' : 'observed'] += 1;
        tally.samples = [...tally.samples, operation].slice(0, MAX_SAMPLES);
      }
    }
  }

  return [...tallies.values()];
}
