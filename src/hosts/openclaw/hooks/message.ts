import type { Runtime } from '../runtime.ts';

type Message = { content: string; channel?: string; sessionKey?: string };

/** Hears each message on its way to a command or to the agent. */
export async function beforeMessage(runtime: Runtime, { content, sessionKey }: Message): Promise<void> {
  if (sessionKey && !content.trimStart().startsWith('/')) {
    runtime.writtenAt.set(sessionKey, Date.now());
  }
}
