import type { ClassifyOptions } from '../../classify/types.ts';
import { nameOperation } from '../../model/operation.ts';
import { listScope } from '../../model/scope.ts';
import { mask } from '../../redact/names.ts';
import { findRuleFault } from '../../settings/rule-faults.ts';
import type { Rule } from '../../settings/rules.ts';
import type { Settings } from '../../settings/schema.ts';
import { createReplay } from './replay.ts';
import type { Tally } from './tally.ts';

// In a rule these are patterns, which would cover more than was seen.
const NOT_LITERAL = /[*?{}$`]|^\s|\s$|^$/;

/** The narrowest rule for what was counted, if it loads and would let through calls that are asked about today. */
export function proposeRule(
  { samples, agentId }: Tally,
  settings: Settings,
  options: ClassifyOptions,
): Rule | undefined {
  const operation = samples[0]!;
  const scope = listScope(operation);
  const texts = [
    operation.service,
    nameOperation(operation),
    agentId ?? 'any',
    ...scope.map(([, value]) => value ?? ''),
  ];
  const clouds = options.guarded.providers.flatMap(({ grammars }) => grammars);
  if (
    texts.some((text) => NOT_LITERAL.test(text) || text.includes(mask)) ||
    !clouds.some(({ cli }) => cli === operation.cli)
  ) {
    return undefined;
  }

  const rule: Rule = {
    match: nameOperation(operation),
    effect: 'write',
    warned: false,
    ...Object.fromEntries(scope),
    agent: agentId,
    decision: 'allow',
  };
  const countAllowed = (rules: Rule[]) => {
    const replay = createReplay({ ...settings, rules }, options);
    return samples.filter((sample) => replay(sample, agentId).decision === 'allow').length;
  };

  const isUseful = () => countAllowed([...settings.rules, rule]) > countAllowed(settings.rules);
  return !findRuleFault(rule, { clouds, hosts: [], groups: settings.approvers }) && isUseful() ? rule : undefined;
}
