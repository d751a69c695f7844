import { byRisk } from './order.ts';
import type { Judgement, Ruling, Verdict } from './types.ts';

/** The part of a judgement that may be shown, stored or sent. Operations stay in the order in which they were found. */
export function toVerdict({ decision, rulings, classification }: Judgement): Verdict {
  let riskiest: Ruling | undefined;
  const operations = rulings.map((ruling) => {
    riskiest = riskiest === undefined || byRisk(ruling, riskiest) < 0 ? ruling : riskiest;
    return { ...ruling.finding.operation, decision: ruling.decision, rule: ruling.rule };
  });
  return {
    decision,
    reason: riskiest?.reason ?? 'No cloud operation was found.',
    command: classification.command,
    operations,
  };
}
