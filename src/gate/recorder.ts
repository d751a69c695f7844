import type { Ending, Request } from '../approval/types.ts';
import type { AuditEvent, AuditLog, CallInfo, ResultEvent } from '../audit/types.ts';
import type { Verdict } from '../model/operation.ts';
import { say } from '../model/reason.ts';
import type { Review, Warn } from './types.ts';

/** Writes the gate's audit records, and knows which of them a call must wait for. */
export class Recorder {
  readonly #log: AuditLog | undefined;
  readonly #warn: Warn;

  constructor(log: AuditLog | undefined, warn: Warn) {
    this.#log = log;
    this.#warn = warn;
  }

  /** Returns the record's number. Throws when the record is required and could not be put on disk. */
  verdict(
    { call, advice, isObserved }: Pick<Review, 'call' | 'advice' | 'isObserved'>,
    verdict: Verdict,
    { requestId, isRequired }: { requestId?: string; isRequired: boolean },
  ): number | undefined {
    return this.#append(
      {
        ...toCallInfo(call),
        kind: 'verdict',
        verdict,
        observed: isObserved || undefined,
        advice: advice.map(({ adviser, answer, reason }) => ({
          adviser,
          answer,
          reason: reason && say(reason),
          why: reason,
        })),
        ticketId: requestId,
        input: call.parameters,
      },
      isRequired,
    );
  }

  /** Records how a request ended, or without an ending that it was approved. Throws when an approval is not on disk. */
  approval(call: CallInfo, { id, approvers }: Pick<Request, 'id' | 'approvers'>, ending?: Ending): void {
    const { outcome = 'approved', reason: why } = ending ?? {};
    const reason = why && say(why);
    this.#append({ ...toCallInfo(call), kind: 'approval', ticketId: id, outcome, approvers, reason, why }, !ending);
  }

  result(call: CallInfo, result: Omit<ResultEvent, 'kind'>): void {
    this.#append({ ...toCallInfo(call), ...result, kind: 'result' }, false);
  }

  close(): void {
    this.#log?.close();
  }

  #append(event: AuditEvent, isRequired: boolean): number | undefined {
    try {
      return this.#log?.append(event, { durable: isRequired });
    } catch (error) {
      const message = `The audit record could not be written: ${(error as Error).message}`;
      if (isRequired) {
        throw new Error(message, { cause: error });
      }

      this.#warn(message);
      return undefined;
    }
  }
}

/** The call's names alone, so that nothing long-lived keeps its parameters. */
export function toCallInfo({ toolCallId, toolName, host, agentId, sessionKey, requester }: CallInfo): CallInfo {
  return { toolCallId, toolName, host, agentId, sessionKey, requester };
}
