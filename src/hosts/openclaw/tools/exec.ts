import { classifyCommand } from '../../../classify/command.ts';
import type { ClassifyOptions } from '../../../classify/types.ts';
import { isRecord } from '../../../model/record.ts';
import { resolveWorkdir } from '../hooks/run.ts';
import type { Place, Reading } from './types.ts';

export function readExec(parameters: Record<string, unknown>, place: Place): Reading {
  const { command } = parameters;
  if (typeof command !== 'string') {
    throw new TypeError(
      `Expected the command to be text, but got ${Array.isArray(command) ? 'a list' : typeof command}.`,
    );
  }

  const options = toClassifyOptions(parameters, place);
  return {
    classify: () => classifyCommand(command, options),
    runsCommands: true,
    step: options.elsewhere ? undefined : { toShell: () => command, cwd: options.cwd, runsCommands: true },
    start:
      () =>
      ({ sessionId }) => {
        // The command went on in the background, and can now be typed into.
        if (typeof sessionId === 'string') {
          place.runtime.terminals.open(sessionId, { options, isTerminal: parameters.pty === true }, place.agentId);
        }
      },
  };
}

export function toClassifyOptions(
  { workdir, env, host }: Record<string, unknown>,
  { run, runtime }: Place,
): ClassifyOptions & { cwd: string } {
  return {
    ...runtime.classifyOptions,
    cwd: resolveWorkdir(run, workdir),
    env: isRecord(env)
      ? Object.fromEntries(Object.entries(env).map(([name, value]) => [name.trim(), String(value)]))
      : undefined,
    elsewhere: (host === undefined || host === 'auto' ? run.execHost : host) === 'node',
  };
}
