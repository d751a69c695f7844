import { rankOperations } from '../../audit/record/rank.ts';
import type { RecordedCall } from '../../audit/types.ts';
import { nameOperation } from '../../model/operation.ts';
import type { Effect } from '../../model/risk.ts';

export type Observed = { outcome: RecordedCall['outcome']; operation: string; effect?: Effect; count: number };

/** Calls by their outcome and riskiest operation, the commonest first. */
export function countObserved(calls: Iterable<RecordedCall>): Observed[] {
  const counts = new Map<string, Observed>();
  for (const { outcome, verdict, toolName } of calls) {
    const [lead] = rankOperations(verdict.operations);
    const kind = { outcome, operation: lead ? nameOperation(lead) : toolName, effect: lead?.effect };
    const key = JSON.stringify(kind);
    counts.set(key, { ...kind, count: (counts.get(key)?.count ?? 0) + 1 });
  }

  return [...counts.values()].toSorted((first, second) => second.count - first.count);
}
