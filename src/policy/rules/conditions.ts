import type { Finding } from '../../classify/types.ts';
import { effectNames, type Rule } from '../../settings/rules.ts';
import { GlobIndex, type RuleSet } from './globs.ts';
import { climbs, foldName } from './names.ts';
import { cloudClis, listGlobs, type NamePattern, resolveClis, toList } from './patterns.ts';

/** A rule with one of its `match` patterns. */
export type Entry = { rule: Rule; position: number; pattern: NamePattern; bit: RuleSet };

/** The rules that surely hold for a finding as it is written, and those that hold or may hold in any way. */
export type Matches = { certain: RuleSet; possible: RuleSet };

export type Condition = (finding: Finding, agentId: string | undefined) => Matches;

export function createNameCondition(entries: readonly Entry[]): Condition {
  const clis = new Map<string, RuleSet>();
  const services = new GlobIndex();
  const actions = new GlobIndex();
  for (const { pattern, bit } of entries) {
    resolveClis(pattern.cli).forEach((cli) => clis.set(cli, (clis.get(cli) ?? 0n) | bit));
    services.add(foldName(pattern.service), bit);
    actions.add(foldName(pattern.action), bit);
  }

  const aboutClouds = cloudClis.reduce((rules, cli) => rules | (clis.get(cli) ?? 0n), 0n);
  return ({ operation, aliases, uncertain }) => {
    const named = clis.get(operation.cli) ?? 0n;
    if (operation.cli === 'shell') {
      // Code that cannot be read could make any cloud call.
      return { certain: named, possible: named | aboutClouds };
    }

    const service = matchValue(services, uncertain.service ? undefined : foldName(operation.service));
    const action = matchValue(
      actions,
      uncertain.action || climbs(operation.action) ? undefined : foldName(operation.action),
    );
    let possible = service.possible & action.possible;
    for (const alias of aliases) {
      const [aliasService = '', ...aliasAction] = alias.split(' ');
      possible |= services.match(foldName(aliasService)) & actions.match(foldName(aliasAction.join(' ')));
    }

    return { certain: named & service.certain & action.certain, possible: named & possible };
  };
}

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

export function collect(entries: readonly Entry[], isWanted: (rule: Rule) => boolean): RuleSet {
  return entries.reduce((rules, { rule, bit }) => (isWanted(rule) ? rules | bit : rules), 0n);
}

function matchValue(index: GlobIndex, value: string | undefined): Matches {
  if (value === undefined) {
    return { certain: index.matchAnything(), possible: index.rules };
  }

  const rules = index.match(value);
  return { certain: rules, possible: rules };
}
