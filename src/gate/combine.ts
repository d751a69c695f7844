import { verbatim } from '../model/reason.ts';
import { isRefusal } from '../advisers/consult.ts';
import type { Advice, Pending } from '../advisers/types.ts';
import type { Judgement, Ruling } from '../policy/types.ts';
import type { Verdict } from '../model/operation.ts';
import { toVerdict } from '../policy/verdict.ts';

/** What must happen to a call, after local policy and every adviser have spoken. */
export type Plan = {
  verdict: Verdict;
  rulings: Ruling[];
  advice: Advice[];
  /** The advisers that are already asking a person. */
  pending: Array<Advice & Pending>;
  /** Set when a person must approve in OpenClaw, to the rulings that ask for it. Empty when only an adviser does. */
  host?: Ruling[];
};

/** `isRead` says that the whole call changes nothing, so that it may pass when an adviser cannot be reached. */
export function combine(judgement: Judgement, advice: Advice[], isRead: boolean): Plan {
  const rulings = judgement.rulings.map((ruling) => settle(ruling, advice));
  const pending = advice.filter((item) => item.answer === 'pending');
  const unsettled = rulings.filter(
    (ruling, index) =>
      ruling.decision === 'ask' && !pending.some(({ settles }) => settles?.includes(judgement.rulings[index]!)),
  );
  const refusal = advice.find(isRefusal);
  const doubt = advice.find((item) => needsPerson(item, isRead));
  const host = unsettled.length > 0 || doubt ? unsettled : undefined;
  const decision = judgement.decision === 'deny' || refusal ? 'deny' : host || pending.length > 0 ? 'ask' : 'allow';
  const verdict = toVerdict({ ...judgement, decision, rulings });
  const decider = refusal ?? (unsettled.length > 0 ? undefined : (pending[0] ?? doubt));
  return {
    verdict: decider ? { ...verdict, reason: decider.reason ?? verdict.reason } : verdict,
    rulings,
    advice,
    pending,
    host,
  };
}

export function needsPerson(advice: Pick<Advice, 'answer'> & { fallback?: string }, isRead: boolean): boolean {
  return advice.answer === 'ask' || (advice.fallback === 'ask' && !isRead);
}

function settle(ruling: Ruling, advice: Advice[]): Ruling {
  const settler = advice.find(({ settles }) => settles?.includes(ruling));
  if (!settler) {
    return ruling;
  }

  const decision = settler.answer === 'allow' ? 'allow' : 'ask';
  return {
    ...ruling,
    decision,
    rule: settler.adviser,
    reason: settler.reason ? verbatim(settler.reason) : ruling.reason,
  };
}
