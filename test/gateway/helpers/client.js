import { importFromHost } from './host.js';

/** Connects as the Control UI does, and keeps every event. */
export async function connect({ url, token, env }) {
  const { GatewayClient } = await importFromHost('openclaw/plugin-sdk/gateway-runtime');
  const { promise, resolve, reject } = Promise.withResolvers();
  const events = [];
  const client = new GatewayClient({
    url: url.replace('http', 'ws'),
    token,
    env,
    deviceIdentity: null,
    clientName: 'gateway-client',
    clientDisplayName: 'Test operator',
    mode: 'backend',
    scopes: ['operator.admin', 'operator.read', 'operator.write', 'operator.approvals'],
    caps: ['approvals'],
    onEvent: (event) => events.push(event),
    onHelloOk: resolve,
    onConnectError: reject,
  });
  client.start();
  await promise;
  return {
    events,
    request: (method, parameters) => client.request(method, parameters, { timeoutMs: 120_000 }),
    stop: () => client.stop(),
  };
}
