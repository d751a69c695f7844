import { LRUCache } from 'lru-cache';
import type { Person } from '../../../model/action.ts';
import type { Sender } from '../types.ts';

/** What the plugin has seen in one chat session, which the host does not keep or does not tell. */
type Seen = {
  /** Who last started a turn. */
  requester?: Person;
  /** The id of whoever sent the latest message or command. */
  lastSender?: string;
  /** Who last wrote to the agent. */
  writer?: Sender;
  /** When somebody last wrote to the agent. */
  writtenAt?: number;
  /** The latest turn that called a tool, as the signal that the host fires at its end. */
  turn?: AbortSignal;
};

export class Sessions {
  readonly #seen = new LRUCache<string, Seen>({ max: 10_000, memoMethod: () => ({}) });

  /** The session's own record, to read or change. */
  of(sessionKey = ''): Seen {
    return this.#seen.memo(sessionKey);
  }
}
