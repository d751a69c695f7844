import { help } from '../../providers/aliyun/help.ts';
import type { Finding } from '../../classify/types.ts';
import type { Rule } from '../../settings/rules.ts';
import { createArgumentConditions } from './arguments.ts';
import { collect, createEffectCondition, createValueCondition, type Entry } from './conditions.ts';
import type { RuleSet } from './globs.ts';
import { createOperationCondition } from './operation.ts';
import { listGlobs, parseMatch, toList } from './patterns.ts';

export type RuleMatch = {
  rule: Rule;
  /** Its index in `rules`. */
  position: number;
  /** It holds for the operation's own name and known values. Any other match may only tighten. */
  isCertain: boolean;
};

/** Finds the strictest rule that applies to a finding. */
export type RuleMatcher = (finding: Finding, agentId: string | undefined) => RuleMatch | undefined;

export function createRuleMatcher(rules: readonly Rule[]): RuleMatcher {
  if (rules.length === 0) {
    return () => undefined;
  }

  const entries = listEntries(rules);
  const conditions = createConditions(entries);
  const [denying, asking, allowing] = ['deny', 'ask', 'allow'].map((decision) =>
    collect(entries, (rule) => rule.decision === decision),
  ) as [RuleSet, RuleSet, RuleSet];
  const allowingSecrets = allowing & collect(entries, (rule) => toList(rule.effect ?? []).includes('secret'));

  return (finding, agentId) => {
    // Help for an operation carries its name, and does not perform it.
    if (finding.operation.effect === 'read' && finding.operation.reason === help.reason) {
      return undefined;
    }

    let certain = -1n;
    let possible = -1n;
    for (const condition of conditions) {
      const matches = condition(finding, agentId);
      certain &= matches.certain;
      possible &= matches.possible;
      if (possible === 0n) {
        return undefined;
      }
    }

    const allowed = canBeAllowed(finding)
      ? certain & (exposesOwnCredentials(finding) ? allowingSecrets : allowing)
      : 0n;
    const deciding = possible & denying || possible & asking || allowed;
    if (deciding === 0n) {
      return undefined;
    }

    const { rule, position } = entries[findFirst(deciding & certain || deciding)]!;
    // A rule that may ask narrows one that surely allows. Together they still replace the effect's own decision.
    return { rule, position, isCertain: ((deciding & certain) | allowed) !== 0n };
  };
}

function listEntries(rules: readonly Rule[]): Entry[] {
  return rules
    .flatMap((rule, position) => listGlobs(rule.match).map((match) => ({ rule, position, pattern: parseMatch(match) })))
    .map(({ rule, position, pattern }, index) => ({ rule, position, pattern, bit: 1n << BigInt(index) }));
}

function createConditions(entries: readonly Entry[]) {
  return [
    createOperationCondition(entries),
    createEffectCondition(entries),
    createValueCondition(entries, 'agent', (_, agentId) => agentId),
    ...(['profile', 'region'] as const).map((key) =>
      createValueCondition(entries, key, ({ operation, uncertain }) =>
        uncertain[key] ? undefined : (operation[key] ?? ''),
      ),
    ),
    ...createArgumentConditions(entries),
  ];
}

// Whoever allows `* Describe*` does not mean it with `--endpoint elsewhere.example`, which leaves the service uncertain.
function canBeAllowed({ operation, uncertain }: Finding): boolean {
  return operation.effect !== 'unknown' && !uncertain.service;
}

// Nor with `--dryrun`, which prints the signed request. That is secret without being an API call, as `configure get` is.
function exposesOwnCredentials({ operation, api }: Finding): boolean {
  return operation.effect === 'secret' && api === undefined;
}

// The index of the lowest bit, read from the hexadecimal form of that bit alone: a 1, 2, 4 or 8, and then zeros.
function findFirst(rules: RuleSet): number {
  const digits = (rules & -rules).toString(16);
  return 4 * (digits.length - 1) + Math.log2(Number(digits[0]));
}
