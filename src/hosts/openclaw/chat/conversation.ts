import { randomUUID } from 'node:crypto';
import { setTimeout } from 'node:timers/promises';
import { aborted } from 'node:util';
import type { Chat, Conversation } from '../../../gate/waiting/types.ts';
import type { Language } from '../../../model/reason.ts';
import { field, paragraphs } from '../../../prompt/messages.ts';
import { words } from '../../../prompt/words.ts';
import type { Settings } from '../../../settings/schema.ts';
import type { AgentRun } from '../hooks/run.ts';
import type { Runtime } from '../runtime.ts';
import type { Api } from '../types.ts';
import { showCard } from './card.ts';
import type { Contact, SessionName } from './contact.ts';
import { callGateway, deliver } from './delivery.ts';
import { mayApprove } from './people.ts';

/** The longest that a wake waits for the turn before it to end. After that the host queues it. */
const TURN_END_WAIT_MS = 30_000;

const chineseChannel = /^(?:dingtalk|feishu|wecom|qqbot|(?:openclaw-)?weixin)/;

/** `abortSignal` is the asking run's, which the host also fires when that run ends normally. */
export function createConversation(
  api: Api,
  runtime: Runtime,
  { sessionKey = '', abortSignal, run }: SessionName & { abortSignal?: AbortSignal; run?: AgentRun },
  contact: Contact | undefined,
): Conversation {
  const chat = contact && toChat(api, runtime, contact);
  const requester = run?.requester;
  return {
    chat,
    // A sub-agent works beside its parent's chat.
    isInTheWay: contact?.route !== undefined && contact.sessionKey === sessionKey,
    reach: ({ channel, ...route }) => toChat(api, runtime, { sessionKey, channel, route }),
    writtenAt: (contact ? runtime.sessions.of(contact.sessionKey).writtenAt : run?.startedAt) ?? 0,
    async mayRequesterApprove() {
      const { channel, route } = contact!;
      const senderId = requester?.slice(requester.indexOf(':') + 1);
      return !senderId || mayApprove(api, runtime, { channel, senderId, accountId: route?.accountId });
    },
    showCard: (card, signal) =>
      showCard(card, {
        api,
        runtime,
        contact: contact!,
        signal,
        object: (text, line) =>
          chat!.tell(paragraphs([text, field(chat!.words.replyHostAgain, `\`${line}\``, chat!.words)])),
      }),
    remind: (text) => void api.runtime.system.enqueueSystemEvent(text, { sessionKey }),
    async wake(message, isNeeded) {
      if (abortSignal && !abortSignal.aborted) {
        await Promise.race([
          aborted(abortSignal, abortSignal),
          setTimeout(TURN_END_WAIT_MS, undefined, { ref: false }),
        ]);
      }

      if (!isNeeded()) {
        return;
      }

      const { channel, route, isOwner } = contact!;
      const runId = randomUUID();
      const delivery = route && { deliver: true, channel, ...route, threadId: route.threadId?.toString() };
      // Without this the Control UI would show the message as the person's own.
      const inputProvenance = { kind: 'internal_system', sourceTool: 'cloud-hitl' };
      runtime.wokenRuns.set(runId, { contact: contact!, requester });
      // The turn has an owner's tools only if the person who started the work has them.
      await callGateway(
        'agent',
        { sessionKey, message, idempotencyKey: runId, inputProvenance, ...delivery },
        isOwner ? 'operator.admin' : 'operator.write',
      );
    },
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

function toChat(api: Api, { settings }: Runtime, address: Omit<Contact, 'isOwner'>): Chat {
  const { channel, route, sessionKey } = address;
  return {
    name: `${channel} ${route?.to ?? sessionKey}`,
    channel,
    words: words[chooseLanguage(settings.language, channel)],
    isTyped: route !== undefined,
    tell: (text) => deliver(api, address, text),
  };
}
