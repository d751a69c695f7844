import type { Verdict } from '../model/operation.ts';
import { say } from '../model/reason.ts';
import { byRisk, strictest } from '../model/risk.ts';
import { because } from './reasons.ts';
import type { Ruling } from './types.ts';

/** The part of a call's rulings that may be shown, stored or sent. Operations stay in the order in which they were found. */
export function toVerdict(
  rulings: readonly Ruling[],
  command: string,
  decision = strictest(rulings.map((ruling) => ruling.decision)),
): Verdict {
  const why = rankRulings(rulings)[0]?.reason ?? because('nothing');
  return { decision, reason: say(why), why, command, operations: rulings.map(toOperation) };
}

/** The riskiest first. */
export function rankRulings(rulings: readonly Ruling[]): Ruling[] {
  return rulings.toSorted((first, second) => byRisk(toRisk(first), toRisk(second)));
}

function toRisk({ finding: { operation }, decision, rule }: Ruling) {
  return { decision, rule, effect: operation.effect, warnings: operation.warnings };
}

function toOperation({ finding, decision, rule }: Ruling): Verdict['operations'][number] {
  return { ...finding.operation, decision, rule };
}
