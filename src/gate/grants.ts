import { verbatim } from '../model/reason.ts';
import { LRUCache } from 'lru-cache';
import { grantKey } from './grant.ts';
import { strictest } from '../model/risk.ts';
import type { Judgement, Ruling } from '../policy/types.ts';

/** The operations that a person chose to "always allow", by chat session. */
export class Grants {
  readonly #sessions = new LRUCache<string, Set<string>>({ max: 10_000 });

  add(sessionKey: string, key: string): void {
    this.#sessions.set(sessionKey, (this.#sessions.get(sessionKey) ?? new Set<string>()).add(key));
  }

  forget(sessionKey: string): void {
    this.#sessions.delete(sessionKey);
  }

  apply(judgement: Judgement, sessionKey = ''): Judgement {
    const granted = this.#sessions.get(sessionKey);
    if (!granted) {
      return judgement;
    }

    const rulings = judgement.rulings.map((ruling): Ruling =>
      ruling.decision === 'ask' && granted.has(grantKey(ruling) ?? '')
        ? {
            ...ruling,
            decision: 'allow',
            rule: 'always-allow',
            reason: verbatim('A person allowed this operation for the rest of the chat session.'),
          }
        : ruling,
    );
    return { ...judgement, rulings, decision: strictest(rulings.map(({ decision }) => decision)) };
  }
}

/** "Always allow" is offered only when it is plain what it would cover: one operation, profile and region. */
export function offeredGrant(rulings: readonly Ruling[]): string | undefined {
  const keys = new Set(rulings.map((ruling) => grantKey(ruling)));
  return keys.size === 1 ? [...keys][0] : undefined;
}
