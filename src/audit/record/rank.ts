import type { Verdict } from '../../model/operation.ts';

const DECISIONS_BY_RISK = ['deny', 'ask', 'allow'];
const EFFECTS_BY_RISK = ['destructive', 'secret', 'unknown', 'write', 'read'];

/** Riskiest first, and otherwise in the command's order. */
export function rankOperations(operations: Verdict['operations']): Verdict['operations'] {
  const seen = new Set<string>();
  return operations
    .map((operation) => {
      const name = `${operation.decision} ${operation.effect} ${operation.service} ${operation.action}`;
      // A thousand deletions of one kind must not crowd out the only one of another.
      const repeated = Number(seen.has(name));
      seen.add(name);
      const risk = DECISIONS_BY_RISK.indexOf(operation.decision) * 10 + EFFECTS_BY_RISK.indexOf(operation.effect);
      return { operation, rank: risk * 2 + repeated };
    })
    .toSorted((first, second) => first.rank - second.rank)
    .map(({ operation }) => operation);
}
