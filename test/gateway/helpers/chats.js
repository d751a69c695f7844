import { randomUUID } from 'node:crypto';
import { until } from '../../helpers/until.js';

/** A new chat session in the Control UI's webchat. */
export function openWebchat(gateway) {
  const sessionKey = `agent:main:web-${randomUUID().slice(0, 8)}`;
  const finals = () =>
    gateway.client.events.filter(
      ({ event, payload }) => event === 'chat' && payload.sessionKey === sessionKey && payload.state === 'final',
    );
  return createChat(gateway, {
    sessionKey,
    say: (message) => gateway.client.request('chat.send', { sessionKey, message, idempotencyKey: randomUUID() }),
    messages: () => finals().map(({ payload }) => payload.message?.content.map(({ text }) => text).join('\n') ?? ''),
    // The card's button.
    async answer(decision) {
      const { id } = await this.card();
      await gateway.client.request('plugin.approval.resolve', { id, decision });
    },
  });
}

/** A new direct chat on a mock channel. The sender's id has capitals, which session keys lose. */
export function openChannelChat(gateway, { channel = 'mockchat', authorized = true } = {}) {
  const from = `User-${randomUUID().slice(0, 8)}`;
  return createChat(gateway, {
    from,
    sessionKey: `agent:main:${channel}:direct:${from.toLowerCase()}`,
    async say(message) {
      // The route answers only when the turn is over, or never if the gateway is killed.
      fetch(`${gateway.url}/mock-channel`, {
        method: 'POST',
        body: JSON.stringify({ channel, from, message, authorized }),
      }).catch(() => {});
    },
    messages: () => gateway.outbox().flatMap(({ to, text }) => (to === from ? [text] : [])),
    // A person here has only the prompt's text to go by.
    async answer(decision) {
      const line = new RegExp(`/approve \\S+ ${decision}`);
      await this.say(line.exec(await this.sees(line))[0]);
    },
  });
}

const createChat = (gateway, surface) => ({
  ...surface,
  /** Asks the scripted model to take these steps. */
  async run(...steps) {
    const script = gateway.model.script(...steps);
    await surface.say(script.message);
    return script;
  },
  /** Waits for the person to be shown a message that matches. */
  sees: (pattern, timeoutMs) =>
    until(() => surface.messages().findLast((text) => pattern.test(text)), timeoutMs).catch((error) => {
      throw new Error(
        `Expected a message like ${pattern}, but saw ${JSON.stringify(surface.messages(), undefined, 2)}`,
        { cause: error },
      );
    }),
  cards: async () =>
    (await gateway.client.request('plugin.approval.list', {})).filter(
      ({ request }) => request.sessionKey === surface.sessionKey,
    ),
  card() {
    return until(async () => (await this.cards())[0]);
  },
});
