import type { Runtime } from '../runtime.ts';

type Message = { content: string; sessionKey?: string; senderId?: string };
type Written = { role: string; content?: unknown; provenance?: unknown };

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
export function beforeWrite(runtime: Runtime, message: Written, sessionKey = ''): { block: true } | undefined {
  const { role, content, provenance } = message;
  if (role !== 'user' || provenance !== undefined) {
    return undefined;
  }

  if (!command.test(String(Array.isArray(content) ? content[0]?.text : content))) {
    // A message that is steered into a running turn is seen only here.
    runtime.writtenAt.set(sessionKey, Date.now());
    return undefined;
  }

  return runtime.cloudTurns.get(sessionKey)?.aborted === false ? { block: true } : undefined;
}
