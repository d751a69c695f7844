import { setTimeout } from 'node:timers/promises';
import type { LRUCache } from 'lru-cache';
import * as v from 'valibot';
import { createAgents } from '../agents.ts';
import { postJson } from '../http.ts';
import type { Answer, Refusal } from '../types.ts';
import type { Subject } from './check.ts';
import type { ApprovalRequest } from './reply.ts';
import { ServiceError } from './service-error.ts';
import type { Transport } from './transport.ts';

/** The pace of Alibaba's own client. The service's rate limits are not known. */
export const POLL_INTERVAL_MS = 3000;

/** However many approvals are pending, no more polls than this are under way. */
export const MAX_POLLS = 16;

const agents = createAgents({ maxSockets: MAX_POLLS });

const pollSchema = v.object({
  data: v.object({ status: v.pipe(v.string(), v.toUpperCase()), token: v.fallback(v.string(), '') }),
});

const refusals = new Map<string, [Refusal, string]>([
  ['REJECTED', ['rejected', 'It was rejected on the approval page.']],
  ['FAILED', ['rejected', 'The approval page reported a failure.']],
  ['TIMEOUT', ['expired', 'The approval link expired.']],
  ['EXPIRED', ['expired', 'The approval link expired.']],
  ['CANCELLED', ['cancelled', 'It was cancelled on the approval page.']],
]);

type Options = { transport: Transport; spent: LRUCache<string, true>; signal: AbortSignal };

/** Polls until the person has answered the link, and validates the token of an approval. */
export async function waitForConfirmation(
  request: ApprovalRequest,
  subject: Subject,
  options: Options,
): Promise<Answer> {
  const { signal } = options;
  while (!signal.aborted) {
    try {
      await setTimeout(POLL_INTERVAL_MS, undefined, { signal });
      const answer = await poll(request, subject, options);
      if (answer) {
        return answer;
      }
    } catch {
      // A poll or a validation that got no answer is tried again. The ticket's deadline ends the loop.
    }
  }

  return { answer: 'deny', outcome: 'cancelled', reason: 'The wait was stopped.' };
}

async function poll(
  { id, pollingUrl }: ApprovalRequest,
  subject: Subject,
  { transport, spent, signal }: Options,
): Promise<Answer | undefined> {
  const ids = { AuthRequestId: id, SessionId: subject.sessionKey };
  const reply = await postJson(pollingUrl, ids, { timeoutMs: 10_000, signal, agents });
  if (reply.status >= 300) {
    return undefined;
  }

  const { status, token } = v.parse(pollSchema, reply.body).data;
  if (status !== 'CONFIRMED' && status !== 'SUCCESS') {
    const refusal = refusals.get(status);
    return refusal && { answer: 'deny', outcome: refusal[0], reason: refusal[1] };
  }

  if (!token || !(await isValid(transport, { HitlToken: token, ...ids }, subject))) {
    return { answer: 'deny', outcome: 'bad-token', reason: 'Alibaba Cloud did not accept the approval token.' };
  }

  // A token does not name its command, and two calls may have been handed the same request.
  if (spent.has(id)) {
    return { answer: 'deny', outcome: 'bad-token', reason: 'That approval has already been used for another call.' };
  }

  spent.set(id, true);
  return { answer: 'allow' };
}

async function isValid(
  transport: Transport,
  parameters: Record<string, string>,
  { identity }: Subject,
): Promise<boolean> {
  try {
    const reply = await transport('ValidateHitlToken', parameters, identity);
    return v.is(v.object({ ValidateResult: v.union([v.literal(true), v.literal('true')]) }), reply);
  } catch (error) {
    if (error instanceof ServiceError && !error.isPassing) {
      return false;
    }

    throw error;
  }
}
