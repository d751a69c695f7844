import type { Runtime } from '../runtime.ts';

type Message = { content: string; sessionKey?: string; senderId?: string };
type Written = { role: string; content?: unknown };

const command = /^\s*\/[\w-]+(?:[\s:@]|$)/;

/** Notes when a person writes to the agent, which is what lets it ask again about a call that was rejected. */
export function hearMessage({ writers, writtenAt }: Runtime, { content, sessionKey = '', senderId }: Message): void {
  writers.set(sessionKey, senderId);
  if (!command.test(content)) {
    writtenAt.set(sessionKey, Date.now());
  }
}

/**
 * In webchat the host adds a slash command to the transcript behind the running turn's back. That turn then fails at
 * its next write, and the result of a call that did run is lost. So while a turn with a cloud call is under way, slash
 * commands are answered but left out of the transcript.
 */
export function isHarmfulWrite({ cloudTurns }: Runtime, { role, content }: Written, sessionKey = ''): boolean {
  const text: unknown = Array.isArray(content) ? content[0]?.text : content;
  return role === 'user' && cloudTurns.get(sessionKey)?.aborted === false && command.test(String(text));
}
