import type { SimplaixSettings } from '../../settings/advisers.ts';
import type { Variables } from '../../model/action.ts';
import { callService, resolveSecret } from '../third-party.ts';

/** Whoever holds this token can answer the agent's own confirmations, so the agent's shell must never see it. */
export const tokenVariable = 'SIMPLAIX_AGENT_RUNTIME_TOKEN';

export type SimplaixClient = (
  path: string,
  body: unknown,
  options?: { peerId?: string; timeoutSeconds?: number; signal?: AbortSignal },
) => Promise<Record<string, unknown>>;

/** For the calls that no person holds up. */
const promptReplySeconds = 10;

export function createSimplaixClient(settings: SimplaixSettings, env: Variables): SimplaixClient {
  const baseUrl = settings.gatewayUrl.replace(/\/api\/v1\/?$/, '');
  return async (path, body, options = {}) => {
    const { peerId, signal, timeoutSeconds = Math.min(settings.timeoutSeconds, promptReplySeconds) } = options;
    const token = resolveSecret(settings.token ?? { source: 'env', id: tokenVariable }, 'simplaix.token', env);
    const headers = { authorization: `Bearer ${token}`, ...(peerId && { 'x-end-user-id': encodePeerId(peerId) }) };
    return callService(baseUrl, `/api/v1${path}`, body, {
      headers,
      credential: token,
      timeoutMs: timeoutSeconds * 1000,
      signal,
    });
  };
}

/** The person in a direct chat, whose phone Simplaix asks. A shared or group chat has none. */
export function findPeerId(sessionKey: string | undefined): string | undefined {
  return sessionKey?.match(/:direct:([^:]+)/)?.[1];
}

/** A header holds only ASCII. Pairing uses the same form, so that the two agree. */
export function encodePeerId(peerId: string): string {
  return peerId.toWellFormed().replaceAll(/[^!-~]/gu, encodeURIComponent);
}
