import { setTimeout } from 'node:timers/promises';

const START_ATTEMPTS = 30;

/** Calls the gateway as a client. Unlike the plugin runtime's own methods, this works from a hook, a timer and a service. */
export async function callGateway(
  method: string,
  parameters: object,
  scope: 'operator.admin' | 'operator.write',
): Promise<unknown> {
  const { callGatewayFromCli } = await import('openclaw/plugin-sdk/gateway-runtime');
  for (let attempt = 1; ; attempt++) {
    try {
      return await callGatewayFromCli(method, { json: true }, parameters, { scopes: [scope] });
    } catch (error) {
      // The gateway turns requests away while it starts or reloads, and says so.
      if (attempt === START_ATTEMPTS || !(error as { retryable?: boolean }).retryable) {
        throw error;
      }

      await setTimeout(1000);
    }
  }
}
