import { createHash, randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import https from 'node:https';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { execa } from 'execa';
import { startServer } from '../../helpers/server.js';
import { until } from '../../helpers/until.js';
import { createTypedChat } from './chats.js';
import { projectRoot } from './host.js';

const ENCRYPT_KEY = 'made-up-encrypt-key';
const VERIFICATION_TOKEN = 'made-up-verification-token';
const BOT = 'ou_bot';

// The host lets a channel's plugin take messages only if it was installed under its official name.
export const feishuPlugin = {
  folder: path.join(projectRoot, 'test/host/channels/node_modules/@openclaw/feishu'),
  source: 'npm:@openclaw/feishu@2026.9.5',
};

/** Feishu's API on loopback, for the real channel plugin. It keeps what the bot posts, and sends it people's messages. */
export async function startFeishu() {
  const folder = mkdtempSync(path.join(tmpdir(), 'cloud-hitl-feishu-'));
  const [key, cert] = ['key.pem', 'cert.pem'].map((name) => path.join(folder, name));
  await execa`openssl req -x509 -newkey rsa:2048 -nodes -days 2 -subj /CN=127.0.0.1 -addext subjectAltName=IP:127.0.0.1 -keyout ${key} -out ${cert}`;
  const posts = [];
  const chatOfMessage = new Map();
  const server = https.createServer({ key: readFileSync(key), cert: readFileSync(cert) }, async (request, response) => {
    const body = await text(request).catch(() => '');
    const [post, repliedTo] = /\/im\/v1\/messages(?:\/([^/]+)\/reply)?(?:\?|$)/.exec(request.url) ?? [];
    if (post && request.method === 'POST') {
      const { receive_id: to = chatOfMessage.get(repliedTo), content } = JSON.parse(body);
      posts.push({ to, text: listTexts(JSON.parse(content)).join('\n') });
    }

    const data = { message_id: `om_${randomUUID()}`, pingBotInfo: { botID: BOT, botName: 'Bot' } };
    response.setHeader('content-type', 'application/json');
    response.end(
      JSON.stringify({ code: 0, tenant_access_token: 't-made-up', expire: 7200, bot: { open_id: BOT }, data }),
    );
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const webhook = await startServer(() => ({}));
  await webhook.close();

  async function send(from, chatId, isGroup, message) {
    const id = `om_${randomUUID()}`;
    chatOfMessage.set(id, chatId);
    const body = JSON.stringify({
      schema: '2.0',
      header: { event_id: randomUUID(), event_type: 'im.message.receive_v1', token: VERIFICATION_TOKEN },
      event: {
        sender: { sender_id: { open_id: from }, sender_type: 'user' },
        message: {
          message_id: id,
          chat_id: chatId,
          chat_type: isGroup ? 'group' : 'p2p',
          message_type: 'text',
          create_time: String(Date.now()),
          content: JSON.stringify({ text: isGroup ? `@_user_1 ${message}` : message }),
          mentions: isGroup ? [{ key: '@_user_1', id: { open_id: BOT }, name: 'Bot' }] : undefined,
        },
      },
    });
    const [timestamp, nonce] = [String(Math.floor(Date.now() / 1000)), randomUUID()];
    const headers = {
      'content-type': 'application/json',
      'x-lark-request-timestamp': timestamp,
      'x-lark-request-nonce': nonce,
      'x-lark-signature': createHash('sha256')
        .update(timestamp + nonce + ENCRYPT_KEY + body)
        .digest('hex'),
    };
    // The plugin opens its webhook a moment after the gateway is ready.
    const reply = await until(() =>
      fetch(`${webhook.url}/feishu/events`, { method: 'POST', headers, body }).catch(() => {}),
    );
    if (!reply.ok) {
      throw new Error(`The Feishu plugin answered ${reply.status}: ${await reply.text()}`);
    }
  }

  return {
    env: { NODE_EXTRA_CA_CERTS: cert },
    channel: {
      enabled: true,
      domain: `https://127.0.0.1:${server.address().port}`,
      connectionMode: 'webhook',
      webhookHost: '127.0.0.1',
      webhookPort: webhook.port,
      appId: 'cli_made_up',
      appSecret: 'made-up-app-secret',
      encryptKey: ENCRYPT_KEY,
      verificationToken: VERIFICATION_TOKEN,
      streaming: { mode: 'off' },
    },
    /** One person's view of their direct chat with the bot, or of a group. */
    chat(gateway, from, group) {
      const chatId = group ?? `oc_with_${from}`;
      return createTypedChat(gateway, {
        from,
        say: (message) => send(from, chatId, group !== undefined, message),
        messages: () =>
          posts.flatMap(({ to, text: posted }) => (to === chatId || (!group && to === from) ? [posted] : [])),
      });
    },
    async close() {
      server.closeAllConnections();
      await new Promise((resolve) => server.close(resolve));
      rmSync(folder, { recursive: true });
    },
  };
}

// A message is plain text, a post or a card.
function listTexts(content) {
  return Object.entries(content).flatMap(([name, value]) =>
    typeof value === 'string' ? (name === 'text' || name === 'content' ? [value] : []) : listTexts(value ?? {}),
  );
}
