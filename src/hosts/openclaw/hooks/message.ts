import type { Runtime } from '../runtime.ts';
import type { Sender } from '../types.ts';

type Message = Sender & { content: string; sessionKey?: string };
type Written = { role: string; content?: unknown; provenance?: unknown };

const command = /^\s*\/[\w-]+(?:[\s:@]|$)/;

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
