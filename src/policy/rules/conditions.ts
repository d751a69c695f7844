import type { Finding } from '../../classify/types.ts';
import { effectNames, type Rule } from '../../settings/rules.ts';
import { GlobIndex, type RuleSet } from './globs.ts';
import { listGlobs, type NamePattern, toList } from './patterns.ts';

/** A rule with one of its `match` patterns. */
export type Entry = { rule: Rule; position: number; pattern: NamePattern; bit: RuleSet };

/** The rules that surely hold for a finding as it is written, and those that hold or may hold in any way. */
export type Matches = { certain: RuleSet; possible: RuleSet };

export type Condition = (finding: Finding, agentId: string | undefined) => Matches;

export function createEffectCondition(entries: readonly Entry[]): Condition {
  const byEffect = new Map(
    effectNames.map((effect) => {
      const rules = collect(entries, (rule) => rule.effect === undefined || toList(rule.effect).includes(effect));
      return [effect, { certain: rules, possible: effect === 'unknown' ? collect(entries, () => true) : rules }];
    }),
  );
  return ({ operation }) => byEffect.get(operation.effect)!;
}

/** A condition on one value, which `read` gives as `undefined` when it is not known. */
export function createValueCondition(
  entries: readonly Entry[],
  key: 'profile' | 'region' | 'agent',
  read: (finding: Finding, agentId: string | undefined) => string | undefined,
): Condition {
  const index = new GlobIndex();
  for (const { rule, bit } of entries) {
    listGlobs(rule[key] ?? '*').forEach((glob) => index.add(glob, bit));
  }

  return (finding, agentId) => matchValue(index, read(finding, agentId));
}

export function collect(entries: readonly Entry[], isWanted: (rule: Rule, pattern: NamePattern) => boolean): RuleSet {
  return entries.reduce((rules, { rule, pattern, bit }) => (isWanted(rule, pattern) ? rules | bit : rules), 0n);
}

export function matchValue(index: GlobIndex, value: string | undefined): Matches {
  if (value === undefined) {
    return { certain: index.matchAnything(), possible: index.rules };
  }

  const rules = index.match(value);
  return { certain: rules, possible: rules };
}
