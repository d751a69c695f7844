import { isRefusal } from '../advisers/consult.ts';
import type { Advice } from '../advisers/types.ts';
import { isSamePerson } from '../approval/count.ts';
import type { GroupNeed, Need } from '../approval/types.ts';
import type { Classification } from '../classify/types.ts';
import type { Verdict } from '../model/operation.ts';
import { type Reason, say } from '../model/reason.ts';
import { type Decision, strictest } from '../model/risk.ts';
import type { Ruling } from '../policy/types.ts';
import { toVerdict } from '../policy/verdict.ts';
import type { Settings } from '../settings/schema.ts';
import { groupBy } from '../text/group.ts';
import { because } from './reasons.ts';
import type { Call, Review } from './types.ts';

/** A call as local policy sees it, before any adviser has spoken. */
export function startReview(call: Call, classification: Classification, rulings: Ruling[]): Review {
  return { call, classification, rulings, decision: decide(rulings), advice: [], needs: [], isObserved: false };
}

/** The part of a review that may be shown, stored or sent. */
export function describeReview({ decision, rulings, classification, reason }: Review): Verdict {
  const verdict = toVerdict(rulings, classification.command, decision);
  return reason ? { ...verdict, reason: say(reason), why: reason } : verdict;
}

export function withRulings(review: Review, rulings: Ruling[]): Review {
  return { ...review, rulings, decision: decide(rulings) };
}

export function deny(review: Review, reason: Reason): Review {
  return { ...review, decision: 'deny', reason, needs: [] };
}

/** The whole call changes nothing, so it may pass when an adviser or the audit store cannot be reached. */
export function isRead({ rulings, call }: Pick<Review, 'rulings' | 'call'>): boolean {
  return rulings.length > 0
    ? rulings.every(({ finding }) => finding.operation.effect === 'read')
    : call.isReadOnly === true;
}

/** In observe mode only self-protection is enforced, and no more strictly than it asks. */
export function observe(review: Review): Review {
  if (review.rulings.every(({ finding }) => finding.protection === undefined)) {
    return { ...review, isObserved: true };
  }

  const rulings = review.rulings.map(({ finding, reason }): Ruling =>
    finding.protection
      ? { finding, decision: finding.protection, basis: 'protection', rule: 'self-protection', reason }
      : { finding, decision: 'allow', basis: 'effects', rule: 'mode', reason: because('observed') },
  );
  return withRulings(review, rulings);
}

/** What must happen to a call that local policy has not denied, now that every adviser has spoken. */
export function weigh(review: Review, advice: Advice[], settings: Settings): Review {
  const rulings = review.rulings.map((ruling) => settle(ruling, advice));
  const advised = { ...review, rulings, advice };
  const refusal = advice.find(isRefusal);
  if (refusal) {
    return deny(advised, refusal.reason!);
  }

  const groups = listGroups(review, settings);
  const small = groups.find(({ people, approvals }) => people.length < approvals);
  if (small) {
    const { name: group, approvals, people } = small;
    return deny(advised, because('tooSmall', { group, approvals, count: people.length }));
  }

  const pending = advice.filter((item) => item.answer === 'pending');
  const isUnsettled = review.rulings.some(
    (ruling) => ruling.decision === 'ask' && !advice.some(({ settles }) => settles?.includes(ruling)),
  );
  const doubt = advice.find((item) => needsPerson(item, isRead(review)));
  // A group is shown the whole call, so nobody else need be asked about the rest of it.
  const people: Need[] = groups.length === 0 && (isUnsettled || doubt) ? [{ kind: 'person' }] : groups;
  const needs = [...pending.map((item): Need => ({ kind: 'adviser', advice: item })), ...people];
  const reason = isUnsettled ? undefined : (pending[0] ?? doubt)?.reason;
  return { ...advised, decision: needs.length > 0 ? 'ask' : 'allow', reason, needs };
}

/** The adviser wants a person to decide, or has left that to one by failing. */
export function needsPerson(advice: Advice, isAllReads: boolean): boolean {
  return advice.answer === 'ask' || (advice.answer === 'failed' && advice.fallback === 'ask' && !isAllReads);
}

/** How long people have to answer. A link is useless once its service has given up on it; other advisers say so then. */
export function waitSeconds(needs: readonly Need[], { confirmationTimeoutSeconds }: Settings): number {
  const links = needs.flatMap((need) => (need.kind === 'adviser' && need.advice.link ? need.advice : []));
  return Math.min(confirmationTimeoutSeconds, ...links.map(({ timeoutSeconds = Infinity }) => timeoutSeconds));
}

/** Tells the advisers that are asking a person that nobody will wait for the answer. */
export function withdraw({ needs }: Review): void {
  for (const need of needs) {
    if (need.kind === 'adviser') {
      void need.advice.wait(AbortSignal.abort());
    }
  }
}

function decide(rulings: readonly Ruling[]): Decision {
  return strictest(rulings.map(({ decision }) => decision));
}

// A group that several rules name needs the most that any of them asks for.
function listGroups({ rulings, call }: Review, { approvers }: Settings): GroupNeed[] {
  const named = groupBy(
    rulings.flatMap(({ groups }) => groups ?? []),
    ({ name }) => name,
  );
  return Array.from(named, ([name, mentions]) => {
    const { people, chat, selfApproval } = approvers[name]!;
    return {
      kind: 'group',
      name,
      people: people.filter((person) => selfApproval || !isSamePerson(person, call.requester)),
      approvals: mentions.reduce((most, { approvals }) => Math.max(most, approvals), 1),
      chat,
    };
  });
}

// An adviser's answer takes the place of the ruling that it settles, but never skips a group.
function settle(ruling: Ruling, advice: Advice[]): Ruling {
  const settler = advice.find(({ settles }) => settles?.includes(ruling));
  if (!settler || ruling.groups?.length) {
    return ruling;
  }

  const decision = settler.answer === 'allow' ? 'allow' : 'ask';
  return { ...ruling, decision, rule: settler.adviser, reason: settler.reason ?? ruling.reason };
}
