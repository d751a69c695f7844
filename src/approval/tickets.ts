import { randomUUID } from 'node:crypto';
import { collectApprovals } from './collect.ts';
import type { Approver, Ending, Ticket } from './types.ts';

/** How long an approval waits for the agent to come back with its call. */
export const APPROVAL_LIFETIME_MS = 10 * 60_000;

export type TicketOptions<Subject> = {
  /** Hears each approval and ending before it takes effect. If it throws on an approval, the ticket fails instead. */
  record(ticket: Ticket<Subject>, ending?: Ending): void;
  /** Hears of an approval or ending that no held call was there to take. */
  unheld(ticket: Ticket<Subject>): void;
};

type Entry<Subject> = {
  ticket: Ticket<Subject>;
  asking: AbortController;
  timer?: NodeJS.Timeout;
  /** Resumes the call that is holding for this ticket. */
  resume?: () => void;
};

/**
 * The one state machine for every kind of approver:
 *
 *     pending -> approved <-> admitted
 *        \__________\______-> ended
 *
 * Only `admit` lets a command run. It succeeds once for each approval, unless the host never started that run.
 */
export class Tickets<Subject> {
  readonly #live = new Map<string, Entry<Subject>>();
  readonly #options: TicketOptions<Subject>;

  constructor(options: TicketOptions<Subject>) {
    this.#options = options;
  }

  /** The pending or approved ticket for a call. */
  find(key: string): Ticket<Subject> | undefined {
    return this.#live.get(key)?.ticket;
  }

  list(): Array<Ticket<Subject>> {
    return Array.from(this.#live.values(), ({ ticket }) => ticket);
  }

  /** Starts asking. `id` lets a caller record the request before anybody is asked. */
  open(
    key: string,
    subject: Subject,
    approvers: Approver[],
    timeoutMs: number,
    id: string = randomUUID(),
  ): Ticket<Subject> {
    if (this.#live.has(key)) {
      throw new Error('Expected one live ticket for a call, but a second was opened.');
    }

    const openedAt = Date.now();
    const ticket: Ticket<Subject> = {
      id,
      key,
      subject,
      openedAt,
      expiresAt: openedAt + timeoutMs,
      state: 'pending',
      waitingFor: [],
      approvers: [],
    };
    const entry: Entry<Subject> = { ticket, asking: new AbortController() };
    this.#live.set(key, entry);
    this.#expireIn(entry, timeoutMs, `Nobody answered within ${Math.round(timeoutMs / 1000)} s.`);
    void collectApprovals(approvers, ticket, entry.asking.signal).then((ending) => {
      if (this.#entry(ticket) && ticket.state === 'pending') {
        return ending ? this.end(ticket, ending) : this.#approve(entry);
      }
    });
    return ticket;
  }

  /** Waits until the ticket stops being pending, or `ms` pass. An abort cancels the ticket: the person pressed stop. */
  async hold(ticket: Ticket<Subject>, ms: number, signal?: AbortSignal): Promise<void> {
    const entry = this.#entry(ticket);
    if (!entry || entry.resume || ticket.state !== 'pending') {
      return;
    }

    const { promise, resolve } = Promise.withResolvers<void>();
    const timer = setTimeout(release, Math.max(ms, 0));
    const cancel = (): void => this.end(ticket, { outcome: 'cancelled', reason: 'The run was stopped.' });
    function release(): void {
      clearTimeout(timer);
      signal?.removeEventListener('abort', cancel);
      entry!.resume = undefined;
      resolve();
    }

    entry.resume = release;
    signal?.addEventListener('abort', cancel);
    if (signal?.aborted) {
      cancel();
    }

    await promise;
  }

  /** Spends an approval on one run. */
  admit(ticket: Ticket<Subject>): boolean {
    const entry = this.#entry(ticket);
    if (!entry || ticket.state !== 'approved') {
      return false;
    }

    this.#remove(entry);
    ticket.state = 'admitted';
    return true;
  }

  /** Restores an approval whose run the host skipped. A newer request for the same call takes precedence. */
  giveBack(ticket: Ticket<Subject>): void {
    if (ticket.state !== 'admitted' || this.#live.has(ticket.key)) {
      return;
    }

    const entry = { ticket, asking: new AbortController() };
    this.#live.set(ticket.key, entry);
    this.#awaitCall(entry);
  }

  end(ticket: Ticket<Subject>, ending: Ending): void {
    const entry = this.#entry(ticket);
    if (!entry) {
      return;
    }

    this.#remove(entry);
    ticket.state = 'ended';
    ticket.ending = ending;
    try {
      this.#options.record(ticket, ending);
    } catch {
      // The command stays stopped whether or not its ending could be recorded.
    }

    this.#announce(entry);
  }

  /** Drops every ticket without a record, as a crash would, so that the next start reports both cases the same way. */
  abandon(): void {
    for (const entry of this.#live.values()) {
      this.#remove(entry);
      entry.ticket.state = 'ended';
      entry.ticket.ending = { outcome: 'restarted', reason: 'The gateway stopped, or the settings changed.' };
      entry.resume?.();
    }
  }

  #approve(entry: Entry<Subject>): void {
    try {
      this.#options.record(entry.ticket);
    } catch (error) {
      this.end(entry.ticket, { outcome: 'failed', reason: (error as Error).message });
      return;
    }

    this.#awaitCall(entry);
  }

  #awaitCall(entry: Entry<Subject>): void {
    entry.ticket.state = 'approved';
    this.#expireIn(entry, APPROVAL_LIFETIME_MS, 'It was approved, but the agent did not repeat the call in time.');
    this.#announce(entry);
  }

  #announce(entry: Entry<Subject>): void {
    if (entry.resume) {
      entry.resume();
    } else {
      this.#options.unheld(entry.ticket);
    }
  }

  #expireIn(entry: Entry<Subject>, ms: number, reason: string): void {
    clearTimeout(entry.timer);
    entry.timer = setTimeout(() => this.end(entry.ticket, { outcome: 'expired', reason }), ms).unref();
  }

  #remove(entry: Entry<Subject>): void {
    clearTimeout(entry.timer);
    entry.asking.abort();
    this.#live.delete(entry.ticket.key);
  }

  #entry(ticket: Ticket<Subject>): Entry<Subject> | undefined {
    const entry = this.#live.get(ticket.key);
    return entry?.ticket === ticket ? entry : undefined;
  }
}
