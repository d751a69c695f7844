import type { Advice } from '../advisers/types.ts';
import type { Ending, Ticket } from '../approval/types.ts';
import type { AuditEvent, AuditLog, Call, ResultEvent } from '../audit/types.ts';
import type { Verdict } from '../model/operation.ts';
import type { Subject, ToolCall, Warn } from './types.ts';

/** Writes the gate's audit records, and knows which of them a command must wait for. */
export class Recorder {
  readonly #log: AuditLog;
  readonly #warn: Warn;

  constructor(log: AuditLog, warn: Warn) {
    this.#log = log;
    this.#warn = warn;
  }

  /** Throws when the record is `required` and could not be put on disk. */
  verdict(
    call: ToolCall,
    verdict: Verdict,
    details: { advice?: Advice[]; ticketId?: string; required: boolean },
  ): void {
    const advice = (details.advice ?? []).map(({ adviser, answer, reason }) => ({ adviser, answer, reason }));
    this.#append(
      { ...toCall(call), kind: 'verdict', verdict, advice, ticketId: details.ticketId, input: call.parameters },
      details.required,
    );
  }

  /** Throws when an approval could not be put on disk. */
  approval(
    { id, subject, approvers }: Pick<Ticket<Pick<Subject, 'call'>>, 'id' | 'subject' | 'approvers'>,
    ending?: Ending,
  ): void {
    const outcome = ending?.outcome ?? 'approved';
    this.#append(
      { ...subject.call, kind: 'approval', ticketId: id, outcome, approvers, reason: ending?.reason },
      !ending,
    );
  }

  result(call: Call, result: Omit<ResultEvent, 'kind'>): void {
    this.#append({ ...call, ...result, kind: 'result' }, false);
  }

  close(): void {
    this.#log.close();
  }

  #append(event: AuditEvent, required: boolean): void {
    try {
      this.#log.append(event, { durable: required });
    } catch (error) {
      const message = `The audit record could not be written: ${(error as Error).message}`;
      this.#warn(message);
      if (required) {
        throw new Error(message, { cause: error });
      }
    }
  }
}

/** The call's names alone, so that nothing long-lived keeps its parameters. */
export function toCall({ toolCallId, toolName, agentId, sessionKey }: Call): Call {
  return { toolCallId, toolName, agentId, sessionKey };
}
