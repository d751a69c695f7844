import { randomUUID } from 'node:crypto';
import { setTimeout } from 'node:timers/promises';
import { aborted } from 'node:util';
import type { Chat, Conversation, RequesterChat } from '../../../gate/waiting/types.ts';
import type { Language } from '../../../model/reason.ts';
import { objectionMessage } from '../../../prompt/messages.ts';
import { words } from '../../../prompt/words.ts';
import type { Settings } from '../../../settings/schema.ts';
import { callGateway } from '../gateway.ts';
import type { AgentRun } from '../hooks/run.ts';
import type { Runtime } from '../runtime.ts';
import type { Api } from '../types.ts';
import { showCard } from './card.ts';
import type { Address, Contact, SessionName } from './contact.ts';
import { deliver } from './delivery.ts';
import { mayApprove } from './people.ts';

/** The longest that a wake waits for the turn before it to end. After that the host queues it. */
const TURN_END_WAIT_MS = 30_000;

const chineseChannel = /^(?:dingtalk|feishu|wecom|qqbot|(?:openclaw-)?weixin)/;

/** The run that asks. The host fires `abortSignal` also when it ends normally. */
type Asker = SessionName & { abortSignal?: AbortSignal; run?: Pick<AgentRun, 'requester' | 'startedAt'> };

/** The gate's ways to reach the people and the agent behind a call. */
export function createConversation(api: Api, runtime: Runtime, asker: Asker, contact?: Contact): Conversation {
  const { sessionKey = '', run } = asker;
  return {
    chat: contact && toRequesterChat(api, runtime, asker, contact),
    reach: ({ channel, ...route }) => toChat(api, runtime, { sessionKey, channel, route }),
    writtenAt: (contact ? runtime.sessions.of(contact.sessionKey).writtenAt : run?.startedAt) ?? 0,
    remind: (text) => void api.runtime.system.enqueueSystemEvent(text, { sessionKey }),
  };
}

export function chooseLanguage(setting: Settings['language'], channel: string): Language {
  if (setting !== 'auto') {
    return setting;
  }

  return chineseChannel.test(channel) || new Intl.DateTimeFormat().resolvedOptions().locale.startsWith('zh')
    ? 'zh'
    : 'en';
}

function toRequesterChat(api: Api, runtime: Runtime, asker: Asker, contact: Contact): RequesterChat {
  const { channel, route } = contact;
  const requester = asker.run?.requester;
  const senderId = requester?.slice(requester.indexOf(':') + 1);
  const chat = toChat(api, runtime, contact);
  const explain = (objection: string, line: string) => chat.tell(objectionMessage(objection, line, chat));
  return {
    ...chat,
    isTyped: route !== undefined,
    // A sub-agent works beside its parent's chat.
    isInTheWay: route !== undefined && contact.sessionKey === asker.sessionKey,
    mayRequesterApprove: async () =>
      !senderId || mayApprove(api, runtime, { channel, senderId, accountId: route?.accountId }),
    showCard: (card, signal) => showCard(card, { api, runtime, contact, signal, explain }),
    async wake(message, isNeeded) {
      await waitForTurnEnd(asker);
      if (isNeeded()) {
        await startTurn(runtime, message, asker, contact);
      }
    },
  };
}

function toChat(api: Api, { settings }: Runtime, address: Address): Chat {
  const { channel, route, sessionKey } = address;
  return {
    name: `${channel} ${route?.to ?? sessionKey}`,
    channel,
    words: words[chooseLanguage(settings.language, channel)],
    tell: (text) => deliver(api, address, text),
  };
}

async function waitForTurnEnd({ abortSignal }: Asker): Promise<void> {
  if (abortSignal) {
    await Promise.race([aborted(abortSignal, abortSignal), setTimeout(TURN_END_WAIT_MS, undefined, { ref: false })]);
  }
}

async function startTurn({ wokenRuns }: Runtime, message: string, asker: Asker, contact: Contact): Promise<void> {
  const { sessionKey = '', run } = asker;
  const { channel, route, isOwner } = contact;
  const runId = randomUUID();
  const delivery = route && { deliver: true, channel, ...route, threadId: route.threadId?.toString() };
  // Without this the Control UI would show the message as the person's own.
  const inputProvenance = { kind: 'internal_system', sourceTool: 'cloud-hitl' };
  wokenRuns.set(runId, { contact, requester: run?.requester });
  // The turn has an owner's tools only if the person who started the work has them.
  const scope = isOwner ? 'operator.admin' : 'operator.write';
  await callGateway('agent', { sessionKey, message, idempotencyKey: runId, inputProvenance, ...delivery }, scope);
}
