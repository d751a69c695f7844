import { startServer } from './server.js';

/**
 * A loopback stand-in for Cerone.
 *
 * Set `validate` or `register` to script the answer. Each gets `{ body, headers, response }` and returns the reply.
 */
export async function startCerone({ apiKey = 'sk_stand-in-key', trialToken = 'sk_trial_stand-in' } = {}) {
  let agents = 0;
  const standIn = {
    apiKey,
    trialToken,
    /** Every request as `{ path, headers, body }`. */
    requests: [],
    register: () => ({ certificate: { agent_id: `agt_${++agents}` } }),
    validate: () => ({ result: 'approved' }),
    bodies: (route) => standIn.requests.filter(({ path }) => path === route).map(({ body }) => body),
  };

  const server = await startServer(({ request, body: text, response }) => {
    const { url: path, headers } = request;
    const body = JSON.parse(text);
    standIn.requests.push({ path, headers, body });
    if (path === '/trial/session') {
      return { trial_token: trialToken };
    }

    if (![apiKey, trialToken].includes(headers['x-api-key'])) {
      response.statusCode = 401;
      return { detail: `Invalid API key ${headers['x-api-key']}` };
    }

    const handler = { '/v1/certificates': standIn.register, '/v1/validate': standIn.validate }[path];
    response.statusCode = handler ? 200 : 404;
    return handler ? handler({ body, headers, response }) : { detail: 'Not found' };
  });
  return Object.assign(standIn, server, { settings: { baseUrl: server.url, apiKey } });
}
