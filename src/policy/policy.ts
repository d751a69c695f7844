import type { Classification, Finding } from '../classify/types.ts';
import { type Reason, verbatim } from '../model/reason.ts';
import { type Decision, isStricter, strictest } from '../model/risk.ts';
import { toList } from '../settings/patterns.ts';
import { listProviders } from '../settings/programs.ts';
import { defaultEffects, type Settings } from '../settings/schema.ts';
import { groupBy } from '../text/group.ts';
import { because } from './reasons.ts';
import { createRuleMatcher, type RuleMatch } from './rules.ts';
import type { Ruling } from './types.ts';

export type Policy = {
  /** Without an `agentId`, a rule for any agent may apply, and so the stricter outcome holds. */
  judge(classification: Classification, caller?: { agentId?: string }): Ruling[];
};

/** Local policy: the `effects` and `rules` settings, above the floor that self-protection sets. */
export function createPolicy(settings: Settings): Policy {
  const findRules = createRuleMatcher(
    settings.rules,
    listProviders(settings).flatMap(({ grammars }) => grammars),
  );
  return {
    judge(classification, { agentId } = {}) {
      const rulings: Ruling[] = [];
      for (const finding of classification.findings) {
        const matches = findRules(finding, agentId);
        if (matches.length > 0 || !finding.isOnlyForRules) {
          rulings.push(settings.enabled ? addGroups(decide(finding, settings, matches), matches) : waive(finding));
        }
      }

      return rulings;
    },
  };
}

function decide(finding: Finding, { effects }: Settings, matches: RuleMatch[]): Ruling {
  const { effect, why } = finding.operation;
  const usual = effects[effect];
  const ruled = matches.length > 0 ? applyRules(finding, usual, matches) : undefined;
  const basis = usual === defaultEffects[effect] ? 'default' : 'effects';
  const ruling: Ruling = ruled ?? { finding, decision: usual, basis, rule: `effects.${effect}`, reason: why };
  if (finding.protection !== undefined && !isStricter(ruling.decision, finding.protection)) {
    return { finding, decision: finding.protection, basis: 'protection', rule: 'self-protection', reason: why };
  }

  // A person would have to approve it blind, while two calls can simply be read.
  return finding.needsSplit && ruling.decision !== 'allow'
    ? { finding, decision: 'deny', basis: 'split', rule: 'split', reason: because('split', { reason: why }) }
    : ruling;
}

function applyRules(finding: Finding, usual: Decision, matches: RuleMatch[]): Ruling | undefined {
  const decision = strictest(matches.map(decisionOf));
  const deciding = matches.filter((match) => decisionOf(match) === decision);
  const match = deciding.find(({ isCertain }) => isCertain) ?? deciding.find(({ isBlind }) => !isBlind) ?? deciding[0]!;
  // A rule that only may apply never lowers the effect's decision, unless it narrows one that surely allows.
  const mayLower = match.isCertain || matches.some(({ rule }) => rule.decision === 'allow');
  if ((!mayLower && isStricter(usual, decision)) || (match.isBlind && usual === decision)) {
    return undefined;
  }

  const reason = match.isBlind ? finding.operation.why : explain(finding, match);
  return { finding, decision, basis: 'rule', rule: `rules[${match.position}]`, reason };
}

// A rule about particular operations does not refuse a call of which nothing is known. A person is asked.
function decisionOf({ rule, isBlind }: RuleMatch): Decision {
  return isBlind ? 'ask' : rule.decision;
}

function explain({ operation, uncertain, flags, operands }: Finding, { rule, isCertain }: RuleMatch): Reason {
  const reason = rule.reason
    ? verbatim(rule.reason)
    : because(rule.decision, { match: toList(rule.match).join('", "') });
  const hasGaps =
    operation.effect === 'unknown' ||
    Object.values(uncertain).includes(true) ||
    (rule.arguments !== undefined && (operands.includes(undefined) || flags.some(([, value]) => value === undefined)));
  return !isCertain && hasGaps ? because('may-apply', { reason }) : reason;
}

// Every rule that may apply brings its group, and of two numbers for one group the larger holds.
function addGroups(ruling: Ruling, matches: RuleMatch[]): Ruling {
  const rules = matches.map(({ rule }) => rule).filter(({ approvers }) => approvers !== undefined);
  if (rules.length === 0) {
    return ruling;
  }

  const groups = Array.from(
    groupBy(rules, ({ approvers }) => approvers!),
    ([name, own]) => ({
      name,
      approvals: Math.max(...own.map(({ approvals = 1 }) => approvals)),
    }),
  );
  return { ...ruling, groups };
}

function waive(finding: Finding): Ruling {
  return { finding, decision: 'allow', basis: 'effects', rule: 'enabled', reason: because('off') };
}
