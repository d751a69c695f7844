import { setTimeout } from 'node:timers/promises';
import type { GatewayClient } from 'openclaw/plugin-sdk/gateway-runtime';
import type { Conversation, HostQuestion } from '../../../gate/types.ts';
import { pluginId } from '../../../settings/paths.ts';
import { type Api, currentConfig } from '../types.ts';
import type { ApprovalsConnection } from './connection.ts';
import { deliver } from './delivery.ts';
import type { Origin } from './origin.ts';

/** The host's own limit on one request. A longer wait is made of several. */
const MAX_REQUEST_MS = 600_000;

/** The event that names the approver can arrive just after the decision. */
const APPROVER_WAIT_MS = 500;

type Options = { api: Api; connection: ApprovalsConnection; origin: Origin; signal: AbortSignal };
type Answer = Awaited<ReturnType<Conversation['ask']>>;
type Raised = { id: string; status?: string; deliveryRoute?: string };

/**
 * OpenClaw's own approval, raised over the gateway. A hook's `requireApproval` would not do: it dies with the turn
 * after about 380 s, shows nothing on a plain channel and does not say who answered.
 */
export function askHost(question: HostQuestion, options: Options): Promise<Answer> {
  const deadline = Date.now() + question.timeoutMs;
  return options.connection.use(currentConfig(options.api), async (client) => {
    while (Date.now() < deadline - 100) {
      options.signal.throwIfAborted();
      const answer = await askOnce(client, { ...question, timeoutMs: deadline - Date.now() }, options);
      if (answer) {
        return answer;
      }
    }

    return { outcome: 'expired', reason: 'Nobody answered in time.' };
  });
}

async function askOnce(
  client: GatewayClient,
  question: HostQuestion,
  { api, connection, origin, signal }: Options,
): Promise<Answer | undefined> {
  const timeoutMs = Math.min(question.timeoutMs, MAX_REQUEST_MS);
  const expiresAt = Date.now() + timeoutMs;
  const { id, status, deliveryRoute } = await client.request<Raised>(
    'plugin.approval.request',
    toParameters(question, origin, timeoutMs),
    { expectFinal: false },
  );
  if (status !== 'accepted') {
    return {
      outcome: 'failed',
      reason: 'Nobody can answer: no Control UI or other approvals client with admin rights is connected.',
    };
  }

  const approver = new Promise<string | undefined>((resolve) => connection.resolutions.once(id, resolve));
  try {
    // With forwarding set up, the host has sent its own text. Webchat has the card, and `/approve` there spoils the turn.
    if (origin.route && deliveryRoute !== 'forwarder') {
      await deliver(api, origin, question.toText(id, timeoutMs / 1000));
    }

    const { decision } = await client.request<{ decision?: string | null }>(
      'plugin.approval.waitDecision',
      { id },
      { timeoutMs: null, signal },
    );
    if (!decision) {
      return Date.now() < expiresAt - 1000
        ? { outcome: 'cancelled', reason: 'OpenClaw withdrew the request.' }
        : undefined;
    }

    const person = await Promise.race([approver, setTimeout(APPROVER_WAIT_MS, undefined)]);
    return decision === 'allow-once' || decision === 'allow-always'
      ? { outcome: 'approved', person, isAlways: decision === 'allow-always' }
      : { outcome: 'rejected', person, reason: 'It was denied in OpenClaw.' };
  } catch (error) {
    // Take the card down, so that nobody approves what can no longer run.
    await client.request('plugin.approval.resolve', { id, decision: 'deny' }).catch(() => {});
    throw error;
  } finally {
    connection.resolutions.removeAllListeners(id);
  }
}

function toParameters(
  { card, call, offersAlways }: HostQuestion,
  { channel, route, sessionKey }: Origin,
  timeoutMs: number,
): object {
  return {
    ...card,
    pluginId,
    toolName: call.toolName,
    toolCallId: call.toolCallId,
    sessionKey,
    allowedDecisions: ['allow-once', ...(offersAlways ? ['allow-always'] : []), 'deny'],
    turnSourceChannel: channel,
    turnSourceTo: route?.to,
    turnSourceAccountId: route?.accountId,
    turnSourceThreadId: route?.threadId,
    timeoutMs,
    twoPhase: true,
  };
}
