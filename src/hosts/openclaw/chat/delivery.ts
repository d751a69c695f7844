import { setTimeout } from 'node:timers/promises';
import { type Api, currentConfig } from '../types.ts';
import type { Contact } from './contact.ts';
import { noticeMethod } from './notice.ts';

const START_ATTEMPTS = 30;

/** Sends text to the person. Neither way puts it into the model's input. */
export async function deliver(
  api: Api,
  { sessionKey, channel, route }: Omit<Contact, 'isOwner'>,
  text: string,
): Promise<void> {
  if (!route) {
    const send = (method: string) => callGateway(method, { sessionKey, message: text }, 'operator.admin');
    // On a host that has changed how transcripts are written, a notice shown twice is better than none.
    await send(noticeMethod).catch(() => send('chat.inject'));
    return;
  }

  const { sendDurableMessageBatch } = await import('openclaw/plugin-sdk/channel-outbound');
  const result = await sendDurableMessageBatch({ cfg: currentConfig(api), channel, ...route, payloads: [{ text }] });
  if (result.status !== 'sent') {
    throw new Error(`The message could not be sent over ${channel}: its status is "${result.status}".`);
  }
}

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
