import type { Refusal } from '../advisers/types.ts';
import type { Verdict } from '../model/operation.ts';

/** How a request ended without its command running. */
export type Ending = { outcome: Refusal | 'failed' | 'restarted'; reason: string };

/** One party whose agreement a ticket needs. */
export type Approver = {
  /** `openclaw`, or an adviser's name. */
  via: string;
  /** Asks, and waits until `signal` aborts. A rejection ends the ticket as failed. */
  wait(signal: AbortSignal): Promise<Response>;
};

export type Response = { person?: string } & ({ outcome: 'approved' } | Ending | { handOver: Approver });

export type TicketState = 'pending' | 'approved' | 'admitted' | 'ended';

export type Ticket<Subject> = {
  readonly id: string;
  /** Names the exact call in its chat session. At most one live ticket has a given key. */
  readonly key: string;
  readonly subject: Subject;
  readonly openedAt: number;
  readonly expiresAt: number;
  state: TicketState;
  /** Those who have yet to answer. */
  waitingFor: string[];
  /** Those who have answered. */
  approvers: Array<{ via: string; person?: string }>;
  ending?: Ending;
};

/** A pending ticket, as the page and the chat command show it. Times are in milliseconds since the epoch. */
export type WaitingRequest = {
  ticketId: string;
  agentId?: string;
  sessionKey?: string;
  verdict: Verdict;
  /** Who has yet to answer: `openclaw`, `alibaba` or `simplaix`. */
  waitingFor: string[];
  openedAt: number;
  expiresAt: number;
};
