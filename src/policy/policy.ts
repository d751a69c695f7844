import type { Classification, Finding } from '../classify/types.ts';
import { verbatim } from '../model/reason.ts';
import { defaultEffects, type Settings } from '../settings/schema.ts';
import { isStricter, strictest } from '../model/risk.ts';
import { createRuleMatcher, type RuleMatch } from './rules/matcher.ts';
import { toList } from './rules/patterns.ts';
import type { Judgement, Ruling } from './types.ts';

export type Policy = {
  /** Without an `agentId`, a rule for any agent may apply, and so the stricter outcome holds. */
  judge(classification: Classification, caller?: { agentId?: string }): Judgement;
};

/** Local policy: the `effects` and `rules` settings, above the floor that self-protection sets. */
export function createPolicy(settings: Settings): Policy {
  const findRule = createRuleMatcher(settings.rules);
  return {
    judge(classification, { agentId } = {}) {
      const rulings = classification.findings.map((finding) =>
        settings.enabled ? decide(finding, settings, findRule(finding, agentId)) : waive(finding),
      );
      return { decision: strictest(rulings.map(({ decision }) => decision)), rulings, classification };
    },
  };
}

function decide(finding: Finding, { effects }: Settings, match: RuleMatch | undefined): Ruling {
  const { effect } = finding.operation;
  const reason = verbatim(finding.operation.reason);
  const usual = effects[effect];
  const isRuled = match !== undefined && (match.isCertain || !isStricter(usual, match.rule.decision));
  const decision = isRuled ? match.rule.decision : usual;
  if (finding.protection !== undefined && !isStricter(decision, finding.protection)) {
    return { finding, decision: finding.protection, basis: 'protection', rule: 'self-protection', reason };
  }

  if (isRuled) {
    return {
      finding,
      decision,
      basis: 'rule',
      rule: `rules[${match.position}]`,
      reason: verbatim(explain(finding, match)),
    };
  }

  const basis = usual === defaultEffects[effect] ? 'default' : 'effects';
  return { finding, decision, basis, rule: `effects.${effect}`, reason };
}

function explain({ operation, uncertain, flags, operands }: Finding, { rule, isCertain }: RuleMatch): string {
  const reason = rule.reason || `The rule for "${toList(rule.match).join('", "')}" says ${rule.decision}.`;
  const hasGaps =
    operation.effect === 'unknown' ||
    Object.values(uncertain).includes(true) ||
    (rule.arguments !== undefined && (operands.includes(undefined) || flags.some(([, value]) => value === undefined)));
  return !isCertain && hasGaps ? `Part of the call is not known, so this rule may apply: ${reason}` : reason;
}

function waive(finding: Finding): Ruling {
  return {
    finding,
    decision: 'allow',
    basis: 'effects',
    rule: 'enabled',
    reason: verbatim('The gate is switched off.'),
  };
}
