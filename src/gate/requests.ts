import { randomUUID } from 'node:crypto';
import { Tickets } from '../approval/tickets.ts';
import type { Ending, Ticket, WaitingRequest } from '../approval/types.ts';
import type { Plan } from './combine.ts';
import { toAgent } from '../prompt/agent.ts';
import { createApprovers } from './approvers.ts';
import type { Grants } from './grants.ts';
import { fingerprint } from './identify.ts';
import { announceEnding } from './notify.ts';
import { type Recorder, toCall } from './recorder.ts';
import type { Subject, ToolCall, Warn } from './types.ts';

/** A call either has its approval, or is stopped with words for the agent. */
export type Admission = { ticket?: Ticket<Subject>; block?: undefined } | { ticket?: undefined; block: string };

type Options = { timeoutSeconds: number; recorder: Recorder; grants: Grants; warn: Warn };

const changed: Ending = {
  outcome: 'cancelled',
  reason: 'A script or profile that the call relies on changed after the person was asked.',
};

const spent: Ending = { outcome: 'cancelled', reason: 'An identical call has used the approval.' };

/** Takes a call that needs approval through its ticket: hold it, park it when the host will wait no longer, wake the agent. */
export class Requests {
  readonly #options: Options;
  readonly #tickets: Tickets<Subject>;

  constructor(options: Options) {
    this.#options = options;
    this.#tickets = new Tickets({
      record: (ticket, ending) => options.recorder.approval(ticket, ending),
      unheld: (ticket) => this.#announce(ticket),
    });
  }

  /** Answers a call that already has a ticket. It returns nothing for any other. */
  resume(key: string, call: ToolCall): Admission | undefined {
    const ticket = this.#tickets.find(key);
    if (!ticket) {
      return undefined;
    }

    if (ticket.subject.fingerprint !== fingerprint(call.classification)) {
      this.#tickets.end(ticket, changed);
      return undefined;
    }

    if (ticket.state === 'pending') {
      this.#options.recorder.verdict(call, ticket.subject.verdict, { ticketId: ticket.id, required: false });
      return { block: toAgent.waiting() };
    }

    const verdict = {
      ...ticket.subject.verdict,
      decision: 'allow',
      reason: 'A person approved this call while it was parked.',
    } as const;
    this.#options.recorder.verdict(call, verdict, { ticketId: ticket.id, required: true });
    return this.#admit(ticket);
  }

  open(
    key: string,
    call: ToolCall,
    plan: Plan,
    about: Pick<Subject, 'command' | 'conversation'> & { isRead: boolean },
  ): Ticket<Subject> {
    const { recorder, grants, timeoutSeconds } = this.#options;
    const { isRead, command, conversation } = about;
    const id = randomUUID();
    recorder.verdict(call, plan.verdict, { advice: plan.advice, ticketId: id, required: true });
    const subject = {
      call: toCall(call),
      verdict: plan.verdict,
      command,
      conversation,
      fingerprint: fingerprint(call.classification),
    };
    // A link is useless once its service has given up on it. Any other adviser says so itself when that happens.
    const linkTimeouts = plan.pending.map((pending) => (pending.link && pending.timeoutSeconds) || Infinity);
    const timeoutMs = 1000 * Math.min(timeoutSeconds, ...linkTimeouts);
    const grant = (granted: string): void => grants.add(call.sessionKey ?? '', granted);
    const approvers = createApprovers(plan, { subject, isRead, timeoutMs, grant });
    return this.#tickets.open(key, subject, approvers, timeoutMs, id);
  }

  async hold(ticket: Ticket<Subject>, call: ToolCall): Promise<Admission> {
    await this.#tickets.hold(ticket, call.holdMs(), call.signal);
    if (ticket.ending) {
      // An abandoned ticket is announced by the next start.
      if (ticket.ending.outcome !== 'restarted') {
        announceEnding(ticket.subject, ticket.ending, { isHeld: true, warn: this.#options.warn });
      }
    } else if (ticket.state === 'approved' && ticket.subject.fingerprint !== fingerprint(call.reclassify())) {
      this.#tickets.end(ticket, changed);
    } else if (ticket.state === 'pending' && !ticket.subject.conversation.isAttended) {
      this.#tickets.end(ticket, { outcome: 'expired', reason: 'Nobody answered before the run had to go on.' });
    }

    return ticket.state === 'pending' ? { block: toAgent.waiting() } : this.#admit(ticket);
  }

  giveBack(ticket: Ticket<Subject>): void {
    this.#tickets.giveBack(ticket);
  }

  cancel(sessionKey: string, reason: string): void {
    const tickets = this.#tickets.list().filter(({ subject }) => subject.call.sessionKey === sessionKey);
    for (const ticket of tickets) {
      this.#tickets.end(ticket, { outcome: 'cancelled', reason });
    }
  }

  listWaiting(): WaitingRequest[] {
    const pending = this.#tickets.list().filter(({ state }) => state === 'pending');
    return pending.map(({ id, subject: { call, verdict }, waitingFor, openedAt, expiresAt }) => ({
      ticketId: id,
      agentId: call.agentId,
      sessionKey: call.sessionKey,
      verdict,
      waitingFor: [...waitingFor],
      openedAt,
      expiresAt,
    }));
  }

  abandon(): void {
    this.#tickets.abandon();
  }

  #admit(ticket: Ticket<Subject>): Admission {
    return this.#tickets.admit(ticket) ? { ticket } : { block: toAgent.ended(ticket.ending ?? spent) };
  }

  #announce(ticket: Ticket<Subject>): void {
    const { subject, ending } = ticket;
    if (ending) {
      announceEnding(subject, ending, { isHeld: false, warn: this.#options.warn });
      return;
    }

    subject.conversation
      .wake(toAgent.approvedLater(subject), () => ticket.state === 'approved')
      .catch((error: Error) => this.#options.warn(`The agent could not be woken after an approval: ${error.message}`));
  }
}
