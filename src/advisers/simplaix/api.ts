import type { Variables } from '../../model/action.ts';
import type { SimplaixSettings } from '../../settings/advisers.ts';
import { callService, resolveSecret } from '../third-party.ts';
import { tokenVariable } from './listing.ts';

type Post = (
  path: string,
  body: unknown,
  options?: { peerId?: string; timeoutSeconds?: number; signal?: AbortSignal },
) => Promise<Record<string, unknown>>;

/** For the calls that no person holds up. */
const promptReplySeconds = 10;

export function connect(settings: SimplaixSettings, env: Variables): Post {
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

/**
 * The person whose phone Simplaix asks. A direct chat's key has the id in the form that phones were paired under, which
 * is lower case. Anywhere else it is the sender's, in that same form.
 */
export function findPeerId({ sessionKey, requester }: { sessionKey?: string; requester?: string }): string | undefined {
  return sessionKey?.match(/:direct:([^:]+)/)?.[1] ?? requester?.slice(requester.indexOf(':') + 1).toLowerCase();
}

/** A header holds only ASCII. Pairing uses the same form, so that the two agree. */
export function encodePeerId(peerId: string): string {
  return peerId.toWellFormed().replaceAll(/[^!-~]/gu, encodeURIComponent);
}
