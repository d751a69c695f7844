import type { ClassifyOptions } from '../../classify/types.ts';
import { nameOperation } from '../../model/operation.ts';
import { listScope } from '../../model/scope.ts';
import { mask } from '../../redact/names.ts';
import { findRuleFault } from '../../settings/rule-faults.ts';
import type { Rule } from '../../settings/rules.ts';
import type { Settings } from '../../settings/schema.ts';
import { createReplay, type RecordedOperation } from './replay.ts';
import type { Tally } from './tally.ts';

// In a rule these are patterns, which would cover more than was seen.
const NOT_LITERAL = /[*?{}$`]|^\s|\s$|^$/;

export type Suggestion = { rule: Rule; approved: number; observed: number; targets: string[] };

/** How many operations were approved often enough, and still got no rule. */
export type LeftOut = { refused: number; unclear: number };

/** A rule for each operation counted at least `min` times, the commonest first. Each would pass calls that now ask. */
export function proposeRules(
  tallies: Tally[],
  min: number,
  settings: Settings,
  options: ClassifyOptions,
): { suggestions: Suggestion[]; leftOut: LeftOut } {
  const suggestions: Suggestion[] = [];
  const leftOut = { refused: 0, unclear: 0 };
  const today = createReplay(settings, options);
  const common = tallies
    .filter((tally) => countOf(tally) >= min)
    .toSorted((first, second) => countOf(second) - countOf(first));
  for (const { samples, agentId, approved, observed, refused } of common) {
    const rule = toRule(samples[0]!, agentId, settings, options);
    if (!rule) {
      leftOut.unclear += 1;
      continue;
    }

    // A rule leaves out the keys that did not apply, so it can reach a refusal that was counted apart.
    const withRule = createReplay({ ...settings, rules: [...settings.rules, rule] }, options);
    const isFreed = (operation: RecordedOperation, agent?: string) =>
      withRule(operation, agent).decision === 'allow' && today(operation, agent).decision !== 'allow';
    if (refused || tallies.some((other) => other.refused && isFreed(other.refused, other.agentId))) {
      leftOut.refused += 1;
    } else if (samples.some((sample) => isFreed(sample, agentId))) {
      suggestions.push({ rule, approved, observed, targets: [...new Set(samples.flatMap(({ targets }) => targets))] });
    }
  }

  return { suggestions, leftOut };
}

function toRule(
  operation: RecordedOperation,
  agent: string | undefined,
  { approvers }: Settings,
  { guarded }: ClassifyOptions,
): Rule | undefined {
  // Many profiles name no account, and the profile then says who signs.
  const scope = listScope(operation).filter(
    ([key, value]) => !(key === 'account' && value === null && operation.profile),
  );
  const match = nameOperation(operation);
  const texts = [operation.service, match, agent ?? 'any', ...scope.map(([, value]) => value ?? '')];
  const rule: Rule = { match, effect: 'write', warned: false, ...Object.fromEntries(scope), agent, decision: 'allow' };
  const clouds = guarded.providers.flatMap(({ grammars }) => grammars);
  const isExact = texts.every((text) => !NOT_LITERAL.test(text) && !text.includes(mask));
  const isCloud = clouds.some(({ cli }) => cli === operation.cli);
  return isExact && isCloud && !findRuleFault(rule, { clouds, hosts: [], groups: approvers }) ? rule : undefined;
}

function countOf({ approved, observed }: Tally): number {
  return approved + observed;
}
