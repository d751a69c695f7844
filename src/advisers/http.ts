import http from 'node:http';
import https from 'node:https';
import { text } from 'node:stream/consumers';
import { Fault } from '../model/fault.ts';
import { type Pool, sharedPool } from './connections.ts';
import { because } from './reasons.ts';

type Reply = {
  status: number;
  /** The parsed JSON, or `undefined` when the body is something else. */
  body: unknown;
};

export type PostOptions = {
  headers?: Record<string, string>;
  /** Covers connecting, waiting and reading, but not queueing for a connection. */
  timeoutMs: number;
  signal?: AbortSignal;
  pool?: Pool;
};

/**
 * Posts JSON and resolves with any HTTP reply. Redirects are not followed.
 * It rejects only with a message that is safe to show: no address, header or body.
 * `fetch` would not do, because it gives up on a reply's headers after 300 s, and an approver may hold them that long.
 */
export async function postJson(address: string | URL, body: unknown, options: PostOptions): Promise<Reply> {
  const { headers, timeoutMs, signal, pool = sharedPool } = options;
  let timer: NodeJS.Timeout | undefined;
  try {
    return await new Promise<Reply>((resolve, reject) => {
      const url = new URL(address);
      const request = (url.protocol === 'https:' ? https : http).request(url, {
        method: 'POST',
        headers: { 'content-type': 'application/json', accept: 'application/json', ...headers },
        agent: pool(url),
        signal,
      });
      request.on('error', reject);
      request.once('socket', () => {
        timer = setTimeout(() => request.destroy(new DOMException('', 'TimeoutError')), timeoutMs);
      });
      request.once('response', (response) => {
        text(response).then((reply) => resolve({ status: response.statusCode ?? 0, body: parseJson(reply) }), reject);
      });
      request.end(JSON.stringify(body));
    });
  } catch (error) {
    throw toNetworkError(error, timeoutMs);
  } finally {
    clearTimeout(timer);
  }
}

/** A failed request, made from the error's name and code alone: its message may quote a URL and a token. */
export function toNetworkError(error: unknown, timeoutMs: number): Fault {
  const { name, code } = Object(error) as { name?: string; code?: unknown };
  if (name?.endsWith('TimeoutError')) {
    return timedOut(timeoutMs);
  }

  if (code === 'REPLY_TOO_LARGE') {
    return new Fault(because('tooLarge'));
  }

  const isCode = typeof code === 'string' && /^\w{1,60}$/.test(code);
  return new Fault(isCode ? because('connection', { code }) : because('request'));
}

export function timedOut(timeoutMs: number): Fault {
  return new Fault(because('timeout', { seconds: timeoutMs / 1000 }));
}

export function parseJson(source: string): unknown {
  try {
    return JSON.parse(source);
  } catch {
    return undefined;
  }
}
