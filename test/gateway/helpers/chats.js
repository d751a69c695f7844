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

/**
 * A chat on a mock channel: a direct one, or a `group`. Without `from`, the sender is a new one whom the operator has
 * listed. Their id has capitals, which session keys lose.
 */
export function openChannelChat(gateway, options = {}) {
  const { channel = 'mockchat', from = `User-${gateway.senders++}`, group } = options;
  return createTypedChat(gateway, {
    from,
    sessionKey: `agent:main:${channel}:${group ? `group:${group}` : `direct:${from}`}`.toLowerCase(),
    async say(message) {
      const body = JSON.stringify({ channel, from, group, message });
      await fetch(`${gateway.url}/mock-channel`, { method: 'POST', body });
    },
    messages: () => gateway.outbox().flatMap(({ to, text }) => (to === (group ?? from) ? [text] : [])),
  });
}

const lines = {
  'allow-once': /(?<=`)\/hitl approve \w+(?=`)/,
  'allow-always': /\/hitl approve \w+ always/,
  deny: /\/hitl deny \w+/,
};

/** A chat in which a person has only the prompt's text to go by. */
export function createTypedChat(gateway, surface) {
  const answered = new Set();
  return createChat(gateway, {
    ...surface,
    /** The line that gives this answer, from a prompt that this person has not answered yet. */
    async line(decision) {
      const prompt = await this.sees({
        test: (text) => /deny \w+/.test(text) && lines[decision].test(text) && !answered.has(text),
      });
      answered.add(prompt);
      return lines[decision].exec(prompt)[0];
    },
    async answer(decision) {
      await this.say(await this.line(decision));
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
