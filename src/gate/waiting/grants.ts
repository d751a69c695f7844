import { LRUCache } from 'lru-cache';
import type { CallInfo } from '../../audit/types.ts';
import { foldAction, foldName } from '../../grammar/names.ts';
import type { Operation } from '../../model/operation.ts';
import { listScope } from '../../model/scope.ts';
import type { Ruling } from '../../policy/types.ts';
import { because } from '../reasons.ts';
import { isRead, needsPerson, withRulings } from '../review.ts';
import type { Review } from '../types.ts';

/** What "always allow" would cover: one operation, scope and signer, however they are spelled, on any target. */
export type Grant = { key: string; operation: Operation };

/** The operations that somebody chose to always allow. Each is for one requester, in one chat session. */
export class Grants {
  readonly #sessions = new LRUCache<string, Set<string>>({ max: 10_000 });

  add({ sessionKey = '', requester }: CallInfo, { key }: Grant): void {
    const granted = this.#sessions.get(sessionKey) ?? new Set<string>();
    this.#sessions.set(sessionKey, granted.add(`${requester?.toLowerCase()} ${key}`));
  }

  forget(sessionKey: string): void {
    this.#sessions.delete(sessionKey);
  }

  apply(review: Review): Review {
    const { sessionKey = '', requester } = review.call;
    const granted = this.#sessions.get(sessionKey);
    if (!granted) {
      return review;
    }

    const rulings = review.rulings.map((ruling): Ruling =>
      ruling.decision === 'ask' && granted.has(`${requester?.toLowerCase()} ${toKey(ruling)}`)
        ? { ...ruling, decision: 'allow', rule: 'always-allow', reason: because('granted') }
        : ruling,
    );
    return withRulings(review, rulings);
  }
}

/** "Always allow" is offered only when it is plain what it would cover, and when it would spare the next question. */
export function offerGrant(review: Review): Grant | undefined {
  const asking = review.rulings.filter(({ decision }) => decision === 'ask');
  const [key, ...others] = new Set(asking.map((ruling) => toKey(ruling)));
  const isAdvised = review.advice.some((advice) => advice.answer === 'pending' || needsPerson(advice, isRead(review)));
  return key && others.length === 0 && !isAdvised ? { key, operation: asking[0]!.finding.operation } : undefined;
}

// Nothing, where no grant may be offered and an earlier one must not count.
function toKey({ finding, basis, groups }: Ruling): string | undefined {
  const { operation, signer, uncertain, protection } = finding;
  const { cli, service, action, effect, warnings } = operation;
  const isMild = effect === 'write' || (effect === 'secret' && finding.isGrantable === true);
  // A rule or a warning can depend on arguments, which a grant does not look at.
  const isPlain = warnings.length === 0 && basis !== 'rule' && !groups?.length && protection === undefined;
  const scope = listScope(operation);
  const isCertain =
    signer !== undefined && !Object.values(uncertain).includes(true) && scope.every(([, value]) => value !== null);
  return isMild && isPlain && isCertain
    ? JSON.stringify([cli, foldName(service), foldAction(action), effect, scope, signer])
    : undefined;
}
