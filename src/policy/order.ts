import type { Effect } from '../classify/types.ts';
import type { Decision, Ruling } from './types.ts';

const strictness: Record<Decision, number> = { allow: 0, ask: 1, deny: 2 };
const risk: Record<Effect, number> = { read: 0, write: 1, unknown: 2, secret: 3, destructive: 4 };

/** Sorts the riskiest ruling first: by decision, then self-protection, effect and the number of warnings. */
export function byRisk(first: Ruling, second: Ruling): number {
  const [one, other] = [first.finding, second.finding];
  return (
    strictness[second.decision] - strictness[first.decision] ||
    Number(other.protection !== undefined) - Number(one.protection !== undefined) ||
    risk[other.operation.effect] - risk[one.operation.effect] ||
    other.operation.warnings.length - one.operation.warnings.length
  );
}

/** The strictest of the decisions, or `allow` when there are none. */
export function strictest(decisions: Iterable<Decision>): Decision {
  let result: Decision = 'allow';
  for (const decision of decisions) {
    result = isStricter(decision, result) ? decision : result;
  }

  return result;
}

export function isStricter(decision: Decision, other: Decision): boolean {
  return strictness[decision] > strictness[other];
}
