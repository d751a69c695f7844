import type { Verdict } from '../../model/operation.ts';
import { byRisk } from '../../model/risk.ts';

/** Riskiest first. Among equals, a thousand deletions of one kind must not crowd out the only one of another. */
export function rankOperations(operations: Verdict['operations']): Verdict['operations'] {
  const seen = new Set<string>();
  return operations
    .toSorted(byRisk)
    .map((operation) => {
      const name = `${operation.decision} ${operation.effect} ${operation.service} ${operation.action}`;
      const repeated = Number(seen.has(name));
      seen.add(name);
      return { operation, repeated };
    })
    .toSorted((first, second) => byRisk(first.operation, second.operation) || first.repeated - second.repeated)
    .map(({ operation }) => operation);
}
