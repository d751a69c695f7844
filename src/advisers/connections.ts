import http from 'node:http';
import https from 'node:https';

/** Real replies are under a kilobyte. */
export const MAX_REPLY_BYTES = 256 * 1024;

/** Gives the HTTP agent that keeps the connections for an address. */
export type Pool = (url: URL) => http.Agent;

/**
 * A pool of kept-alive connections that cuts off oversized replies.
 * The limit sits in the HTTP agent because pop-core reads any body to its end, and an agent is all that it lets us supply.
 */
export function createPool(options: http.AgentOptions = {}): Pool {
  const plain = limitReplies(new http.Agent({ keepAlive: true, ...options }));
  // Plain HTTP is only ever loopback, so only HTTPS follows HTTPS_PROXY.
  const secure = limitReplies(new https.Agent({ keepAlive: true, proxyEnv: process.env, ...options }));
  return (url) => (url.protocol === 'https:' ? secure : plain);
}

export const sharedPool = createPool();

function limitReplies(agent: http.Agent): http.Agent {
  const patched = agent as http.Agent & { addRequest(request: http.ClientRequest, options: unknown): void };
  const addRequest = patched.addRequest.bind(patched);
  patched.addRequest = (request, options) => {
    watchReply(request);
    addRequest(request, options);
  };
  return agent;
}

function watchReply(request: http.ClientRequest): void {
  let reply: http.IncomingMessage | undefined;
  request.once('socket', (socket) => {
    let bytes = 0;
    const count = (chunk: Buffer): void => {
      bytes += chunk.length;
      if (bytes > MAX_REPLY_BYTES) {
        (reply ?? request).destroy(Object.assign(new Error('The reply is too large.'), { code: 'REPLY_TOO_LARGE' }));
      }
    };
    socket.on('data', count);
    request.once('close', () => socket.off('data', count));
  });
  request.once('response', (response) => {
    reply = response;
    // Compression is never asked for, and pop-core would inflate such a body without limit.
    delete response.headers['content-encoding'];
  });
}
