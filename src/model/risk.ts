/** What an operation can do, from the least risky to the most. Every surface ranks by this one order. */
export const effects = ['read', 'write', 'unknown', 'secret', 'destructive'] as const;
export type Effect = (typeof effects)[number];

/** From the mildest to the strictest. */
export const decisions = ['allow', 'ask', 'deny'] as const;
export type Decision = (typeof decisions)[number];

/** What a person should notice. No adviser and no grant passes a call that has one. */
export const warnings = [
  'recursive',
  'forced',
  'many-targets',
  'open-to-internet',
  'public-acl',
  'administrator',
  'runs-code',
  'permissions',
  'network-access',
  'expires-data',
  'bulk-purchase',
  'prepaid',
  'everything',
  'whole-namespace',
  'auto-approve',
] as const;
export type Warning = (typeof warnings)[number];

type Ranked = { decision: Decision; rule: string; effect: Effect; warnings: readonly Warning[] };

/** Sorts the riskiest operation first: by decision, then self-protection, effect and the number of warnings. */
export function byRisk(first: Ranked, second: Ranked): number {
  return (
    decisions.indexOf(second.decision) - decisions.indexOf(first.decision) ||
    Number(second.rule === 'self-protection') - Number(first.rule === 'self-protection') ||
    effects.indexOf(second.effect) - effects.indexOf(first.effect) ||
    second.warnings.length - first.warnings.length
  );
}

export function isStricter(decision: Decision, other: Decision): boolean {
  return decisions.indexOf(decision) > decisions.indexOf(other);
}

/** The strictest of the decisions, or `allow` when there are none. */
export function strictest(given: readonly Decision[]): Decision {
  return decisions.findLast((decision) => given.includes(decision)) ?? 'allow';
}
