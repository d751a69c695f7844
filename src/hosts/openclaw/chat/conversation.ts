import { randomUUID } from 'node:crypto';
import { aborted } from 'node:util';
import { setTimeout } from 'node:timers/promises';
import type { Conversation } from '../../../gate/types.ts';
import { words } from '../../../prompt/words.ts';
import type { Language } from '../../../model/reason.ts';
import type { Settings } from '../../../settings/schema.ts';
import type { Runtime } from '../runtime.ts';
import type { Api } from '../types.ts';
import { askHost } from './approval.ts';
import { callGateway, deliver } from './delivery.ts';
import type { Origin, Session } from './origin.ts';

/** The longest that a wake waits for the turn before it to end. After that the host queues it. */
const TURN_END_WAIT_MS = 30_000;

const chineseChannel = /^(?:dingtalk|feishu|wecom|qqbot|(?:openclaw-)?weixin)/;

/** `abortSignal` is the asking run's, which the host also fires when that run ends normally. */
export function createConversation(
  api: Api,
  runtime: Runtime,
  session: Session & { abortSignal?: AbortSignal },
  origin: Origin | undefined,
): Conversation {
  const { sessionKey = '', abortSignal } = session;
  const channel = origin?.channel ?? 'webchat';
  const reach = (): Origin => {
    if (!origin) {
      throw new Error('Nobody can be reached in this run.');
    }

    return origin;
  };

  return {
    channel,
    words: words[chooseLanguage(runtime.settings.language, channel)],
    isAttended: origin !== undefined,
    tell: async (text) => deliver(api, reach(), text),
    ask: async (question, signal) => askHost(question, { api, connection: runtime.approvals, origin: reach(), signal }),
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

      const { route, isOwner } = reach();
      const runId = randomUUID();
      const delivery = route && { deliver: true, channel, ...route, threadId: route.threadId?.toString() };
      runtime.wokenRuns.set(runId, reach());
      // The turn has an owner's tools only if the person who started the work has them.
      await callGateway(
        'agent',
        { sessionKey, message, idempotencyKey: runId, ...delivery },
        isOwner ? 'operator.admin' : 'operator.write',
      );
    },
  };
}

function chooseLanguage(setting: Settings['language'], channel: string): Language {
  if (setting !== 'auto') {
    return setting;
  }

  return chineseChannel.test(channel) || new Intl.DateTimeFormat().resolvedOptions().locale.startsWith('zh')
    ? 'zh'
    : 'en';
}
