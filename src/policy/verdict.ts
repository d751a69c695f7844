import { say } from '../model/reason.ts';
import { byRisk } from './order.ts';
import type { Judgement, Ruling } from './types.ts';
import type { Verdict } from '../model/operation.ts';

/** The part of a judgement that may be shown, stored or sent. Operations stay in the order in which they were found. */
export function toVerdict({ decision, rulings, classification }: Judgement): Verdict {
  let riskiest: Ruling | undefined;
  const operations = rulings.map((ruling) => {
    riskiest = riskiest === undefined || byRisk(ruling, riskiest) < 0 ? ruling : riskiest;
    return toOperation(ruling);
  });
  return {
    decision,
    reason: riskiest ? say(riskiest.reason) : 'No cloud operation was found.',
    command: classification.command,
    operations,
  };
}

// Naming the fields is several times faster than spreading them.
function toOperation({ finding, decision, rule }: Ruling): Verdict['operations'][number] {
  const { cli, service, action, effect, reason, targets, profile, region, warnings, command, via, source } =
    finding.operation;
  return {
    cli,
    service,
    action,
    effect,
    reason,
    targets,
    profile,
    region,
    warnings,
    command,
    via,
    source,
    decision,
    rule,
  };
}
