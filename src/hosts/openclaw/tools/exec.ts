import type { ShellAction } from '../../../model/action.ts';
import { isRecord } from '../../../model/record.ts';
import { resolveWorkdir } from '../hooks/run.ts';
import type { Details } from '../types.ts';
import type { Reading, Turn } from './types.ts';

export function readExec(
  { command, workdir, env, host, pty }: Record<string, unknown>,
  { run, terminals, agentId }: Turn,
): Reading {
  if (typeof command !== 'string') {
    throw new TypeError(
      `Expected the command to be text, but got ${Array.isArray(command) ? 'a list' : typeof command}.`,
    );
  }

  const execHost = host === undefined || host === 'auto' ? run.execHost : String(host);
  const action: ShellAction = {
    kind: 'shell',
    command,
    cwd: resolveWorkdir({ ...run, execHost }, workdir),
    env: isRecord(env)
      ? Object.fromEntries(Object.entries(env).map(([name, value]) => [name.trim(), String(value)]))
      : undefined,
    mount: execHost === 'sandbox' ? run.sandbox : undefined,
    elsewhere: execHost === 'node',
  };
  // A command that went on in the background can be typed into.
  const finish = ({ sessionId }: Details): void => {
    if (typeof sessionId === 'string') {
      terminals.open(sessionId, { shell: action, isTerminal: pty === true }, agentId);
    }
  };

  return { actions: [action], start: () => finish };
}
