import type { Finding } from '../classify/types.ts';
import type { Grammar } from '../grammar/grammar.ts';
import { type Fit, weakest } from '../grammar/match.ts';
import { help } from '../grammar/reasons.ts';
import { type ScopeKey, scopeKeys } from '../model/scope.ts';
import { listGlobs, toList } from '../settings/patterns.ts';
import type { Rule } from '../settings/rules.ts';
import { matchesAny } from '../text/glob.ts';
import { createArgumentTest } from './arguments.ts';
import { createNameTest, foldNames } from './names.ts';

/** A rule that holds, or may hold, for an operation. */
export type RuleMatch = {
  rule: Rule;
  /** Its index in `rules`. */
  position: number;
  /** It holds for the operation's own name and known values. Any other match may only tighten. */
  isCertain: boolean;
  /** It is about particular operations, and matches only because nothing is known of this one. */
  isBlind: boolean;
};

/** Finds the rules that apply to a finding, in their order. Without an `agentId`, a rule for any agent may apply. */
export function createRuleMatcher(
  rules: readonly Rule[],
  clouds: readonly Grammar[],
): (finding: Finding, agentId: string | undefined) => RuleMatch[] {
  const tests = rules.map((rule, position) => ({
    rule,
    position,
    name: createNameTest(rule, clouds),
    rest: createTest(rule),
  }));
  return (finding, agentId) => {
    if (tests.length === 0 || finding.operation.why.code === help.reason.code) {
      return [];
    }

    const names = foldNames(finding);
    const matches: RuleMatch[] = [];
    for (const { rule, position, name, rest } of tests) {
      const named = name(finding, names);
      const fit = named === 'no' ? 'no' : weakest([named === 'yes' ? 'yes' : 'maybe', rest(finding, agentId)]);
      if (fit === 'yes' || (fit === 'maybe' && rule.decision !== 'allow')) {
        const isNarrow = rule.arguments !== undefined || scopeKeys.some((key) => rule[key]);
        const isBlind = named === 'blind' || (isNarrow && names.isUnnamed && !names.own[0]);
        matches.push({ rule, position, isCertain: fit === 'yes', isBlind });
      }
    }

    return matches.filter(({ rule }) => rule.decision !== 'allow' || canAllow(rule, finding));
  };
}

function createTest(rule: Rule): (finding: Finding, agentId: string | undefined) => Fit {
  const agents = toGlobs(rule.agent ?? '*');
  const scope = scopeKeys.filter((key) => rule[key]).map((key) => [key, toGlobs(rule[key]!)] as const);
  const testArguments = createArgumentTest(rule);
  return (finding, agentId) => {
    const { effect, warnings } = finding.operation;
    if (rule.warned !== undefined && rule.warned !== warnings.length > 0) {
      return 'no';
    }

    if (rule.script && !toList(rule.script).includes(finding.script ?? '')) {
      return 'no';
    }

    const isListed = toList(rule.effect ?? effect).includes(effect);
    return weakest([
      isListed ? 'yes' : effect === 'unknown' ? 'maybe' : 'no',
      testValue(agentId, agents),
      ...scope.map(([key, globs]) => testValue(readScope(finding, key), globs, finding.scopeAliases?.[key])),
      testArguments(finding),
    ]);
  };
}

function toGlobs(globs: string | string[]): string[] {
  return listGlobs(globs).map((glob) => glob.toLowerCase());
}

function readScope({ operation, uncertain }: Finding, key: ScopeKey): string | undefined {
  return uncertain[key] || operation[key] === null ? undefined : (operation[key] ?? '');
}

function testValue(value: string | undefined, globs: string[], alias?: string): Fit {
  if (value === undefined) {
    return globs.includes('*') ? 'yes' : 'maybe';
  }

  return [value, alias ?? value].some((name) => matchesAny(name.toLowerCase(), globs)) ? 'yes' : 'no';
}

// Whoever allows `* Describe*` does not mean it with an endpoint elsewhere, which leaves the service uncertain, nor
// with a flag that prints the signed request. Whoever trusts a script has read all that it does.
function canAllow(rule: Rule, { operation, uncertain, exposesSignIn }: Finding): boolean {
  return (
    rule.script !== undefined ||
    (operation.effect !== 'unknown' &&
      !uncertain.service &&
      (!exposesSignIn || toList(rule.effect ?? []).includes('secret')))
  );
}
