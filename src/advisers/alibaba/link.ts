import { setTimeout } from 'node:timers/promises';
import * as v from 'valibot';
import { createPool } from '../connections.ts';
import { postJson } from '../http.ts';
import type { Memory, Opinion } from '../types.ts';
import { because } from './reasons.ts';
import { ServiceError } from './service-error.ts';
import type { Credentials, Transport } from './transport.ts';

/** The pace of Alibaba's own client. The service's rate limits are not known. */
export const POLL_INTERVAL_MS = 3000;

/** However many approvals are pending, no more polls than this are under way. */
export const MAX_POLLS = 16;

/** A used approval is remembered for as long as any request can wait. */
const SPENT_MS = 86_400_000;

const pool = createPool({ maxSockets: MAX_POLLS });

const pollSchema = v.object({
  data: v.object({ status: v.pipe(v.string(), v.toUpperCase()), token: v.fallback(v.string(), '') }),
});

const refusals = new Map<string, Opinion>([
  ['REJECTED', { answer: 'deny', outcome: 'rejected', reason: because('rejected') }],
  ['FAILED', { answer: 'deny', outcome: 'rejected', reason: because('pageFailed') }],
  ['TIMEOUT', { answer: 'deny', outcome: 'expired', reason: because('expired') }],
  ['EXPIRED', { answer: 'deny', outcome: 'expired', reason: because('expired') }],
  ['CANCELLED', { answer: 'deny', outcome: 'cancelled', reason: because('cancelled') }],
]);

/** What it takes to follow one approval link, but for the credentials. */
export type Handle = { id: string; pollingUrl: string; sessionKey: string; signer: string };

type Options = { identity: Credentials; transport: Transport; memory: Memory; signal?: AbortSignal };

/** Polls until the person has answered the link. The request's deadline ends the loop. */
export async function waitForLink(handle: Handle, options: Options): Promise<Opinion> {
  while (await setTimeout(POLL_INTERVAL_MS, true, { signal: options.signal }).catch(() => false)) {
    const opinion = await pollLink(handle, options);
    if (opinion) {
      return opinion;
    }
  }

  return { answer: 'deny', outcome: 'cancelled', reason: because('stopped') };
}

/** Looks once, and validates the token of an approval. A poll or validation that gets no answer counts as still waiting. */
export function pollLink(handle: Handle, options: Options): Promise<Opinion | undefined> {
  return poll(handle, options).catch(() => undefined);
}

async function poll({ id, pollingUrl, sessionKey }: Handle, options: Options): Promise<Opinion | undefined> {
  const { memory, signal } = options;
  const ids = { AuthRequestId: id, SessionId: sessionKey };
  const reply = await postJson(pollingUrl, ids, { timeoutMs: 10_000, signal, pool });
  if (reply.status >= 300) {
    return undefined;
  }

  const { status, token } = v.parse(pollSchema, reply.body).data;
  if (status !== 'CONFIRMED' && status !== 'SUCCESS') {
    return refusals.get(status);
  }

  if (!token || !(await isValid({ HitlToken: token, ...ids }, options))) {
    return { answer: 'deny', outcome: 'bad-token', reason: because('badToken') };
  }

  // A token does not name its command, and two calls may have been handed the same request.
  if (memory.get(`alibaba spent ${id}`)) {
    return { answer: 'deny', outcome: 'bad-token', reason: because('spent') };
  }

  memory.set(`alibaba spent ${id}`, true, SPENT_MS);
  return { answer: 'allow' };
}

async function isValid(parameters: Record<string, string>, { transport, identity }: Options): Promise<boolean> {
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
