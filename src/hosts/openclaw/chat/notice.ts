import { randomUUID } from 'node:crypto';
import { pluginId } from '../../../settings/paths.ts';
import { type Api, currentConfig } from '../types.ts';

/** The gateway method that puts a notice into a webchat session. Only a method is given a way to reach the clients. */
export const noticeMethod = `${pluginId}.notice`;

type Notice = { sessionKey: string; message: string };

type Transcripts = {
  appendAssistantMirrorMessageByIdentity(
    parameters: object,
  ): Promise<{ ok: boolean; messageId?: string; reason?: string }>;
};

/** The host ships this module without types. */
const transcripts: string = 'openclaw/plugin-sdk/session-transcript-runtime';

/**
 * The host's `chat.inject` sends a message live and also stores it, with nothing that ties the two together, so an open
 * Control UI shows it twice. This does the same under one id. The model is given neither.
 */
export function registerNotices(api: Api): void {
  api.registerGatewayMethod(
    noticeMethod,
    async ({ params, context, respond }) => {
      const { sessionKey, message: text } = params as Notice;
      const runId = randomUUID();
      const { appendAssistantMirrorMessageByIdentity: append } = (await import(transcripts)) as Transcripts;
      const { sessionId } = api.runtime.agent.session.getSessionEntry({ sessionKey }) ?? {};
      const stored = await append({ config: currentConfig(api), sessionKey, sessionId, text, idempotencyKey: runId });
      if (!stored.ok) {
        throw new Error(`The message could not be added to the chat: ${stored.reason}.`);
      }

      const message = {
        role: 'assistant',
        content: [{ type: 'text', text }],
        timestamp: Date.now(),
        __openclaw: { id: stored.messageId },
      };
      context.broadcast('chat', { runId, sessionKey, seq: 0, state: 'final', message }, { sessionKeys: [sessionKey] });
      respond(true, {});
    },
    { scope: 'operator.admin' },
  );
}
