import { setTimeout } from 'node:timers/promises';
import type { Runtime } from '../runtime.ts';
import type { Api, Sender } from '../types.ts';

type Message = Sender & { content: string; sessionKey?: string };
type Written = { role: string; content?: unknown; provenance?: unknown };

const command = /^\s*\/[\w-]+(?:[\s:@]|$)/;

const LOOK_MS = 250;

/** The host clears its note of a turn just after the turn ends. One that stays longer no longer turns messages away. */
const CLEAR_MS = 5000;

/** Notes when a person writes to the agent, which is what lets it ask again about a call that was rejected. */
export function hearMessage(
  { sessions }: Runtime,
  { content, sessionKey, channel, accountId, senderId }: Message,
): void {
  const session = sessions.of(sessionKey);
  session.lastSender = senderId;
  if (!command.test(content)) {
    session.writer = { channel, accountId, senderId };
    session.writtenAt = Date.now();
  }
}

/**
 * While a turn that the plugin started is replying to a channel, the host drops any message for that session with the
 * error "restart recovery claim changed". So a message waits here for the turn's end, as it would behind any other turn.
 */
export async function waitForWokenTurn(api: Api, { wokenRuns }: Runtime, message: Message): Promise<void> {
  const { content, sessionKey } = message;
  if (!sessionKey || command.test(content)) {
    return;
  }

  const isUnderWay = (): boolean => {
    const entry = api.runtime.agent.session.getSessionEntry({ sessionKey });
    const isOurs = entry !== undefined && wokenRuns.has(entry.restartRecoveryDeliveryRunId ?? '');
    return isOurs && (entry.status === 'running' || Date.now() - entry.updatedAt < CLEAR_MS);
  };

  while (isUnderWay()) {
    await setTimeout(LOOK_MS, undefined, { ref: false });
  }
}

/**
 * In webchat the host adds a slash command to the transcript behind the running turn's back. That turn then fails at
 * its next write, and the result of a call that did run is lost. So while a turn that calls tools is under way, slash
 * commands are answered but left out of the transcript.
 */
export function beforeWrite({ sessions }: Runtime, message: Written, sessionKey?: string): { block: true } | undefined {
  const { role, content, provenance } = message;
  if (role !== 'user' || provenance !== undefined) {
    return undefined;
  }

  if (!command.test(String(Array.isArray(content) ? content[0]?.text : content))) {
    // A message that is steered into a running turn is seen only here.
    sessions.of(sessionKey).writtenAt = Date.now();
    return undefined;
  }

  return sessions.of(sessionKey).turn?.aborted === false ? { block: true } : undefined;
}
