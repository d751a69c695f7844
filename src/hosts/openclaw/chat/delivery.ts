import { callGateway } from '../gateway.ts';
import { type Api, currentConfig } from '../types.ts';
import type { Address } from './contact.ts';
import { noticeMethod } from './notice.ts';

/** Sends text to the person. Neither way puts it into the model's input. */
export async function deliver(api: Api, { sessionKey, channel, route }: Address, text: string): Promise<void> {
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
