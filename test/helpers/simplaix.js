import { startServer } from './server.js';

/**
 * A loopback stand-in for the Simplaix Gateway.
 *
 * Set `evaluate` to script the answer. It gets `{ body, headers, response }` and returns the reply's fields, or a
 * promise of them. `hold` keeps a request open, as for a person, and adds `{ body, answer(fields), isClosed }` to `held`.
 */
export async function startSimplaix({ token = 'art_stand-in-token' } = {}) {
  let audits = 0;
  const standIn = {
    token,
    /** Every request as `{ path, headers, body }`. */
    requests: [],
    held: [],
    isAgentDisabled: false,
    evaluate: () => ({ decision: 'allow', risk: 'low' }),
    pair: () => ({ token: 'pairing-token', deepLink: `${standIn.url}/api/v1/auth/pair-link/code-1` }),
    hold: ({ body, response }) =>
      new Promise((answer) => {
        const entry = { body, answer, isClosed: false };
        response.once('close', () => (entry.isClosed = true));
        standIn.held.push(entry);
      }),
    bodies: (route) => standIn.requests.filter(({ path }) => path === `/api/v1${route}`).map(({ body }) => body),
  };

  const server = await startServer(async ({ request, body: text, response }) => {
    const { url: path, headers } = request;
    const body = JSON.parse(text);
    standIn.requests.push({ path, headers, body });
    const refuse = (status, code, message) => {
      response.statusCode = status;
      return { error: 'Refused', message, code };
    };

    if (headers.authorization !== `Bearer ${token}`) {
      return refuse(401, headers.authorization ? 'INVALID_ART' : 'MISSING_TOKEN', 'The token is not valid');
    }

    if (standIn.isAgentDisabled) {
      return refuse(403, 'AGENT_DISABLED', 'The agent is disabled');
    }

    if (path === '/api/v1/tool-gate/evaluate' && body.toolName && body.providerId) {
      const auditId = `audit-${++audits}`;
      const fields = await standIn.evaluate({ body, headers, response });
      return fields && { auditId, ...fields };
    }

    if (path === '/api/v1/tool-gate/audit') {
      return { success: true, auditId: body.auditId };
    }

    return path === '/api/v1/auth/pairing-code' && body.peerId ? standIn.pair() : refuse(400);
  });
  return Object.assign(standIn, server, { settings: { gatewayUrl: server.url, providerId: 'openclaw', token } });
}
