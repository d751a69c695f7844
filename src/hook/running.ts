import { openMemory } from './memory.ts';
import type { HookInput, Setup } from './types.ts';

/** What the hook after a call must know from the hook before it. */
export type RunningCall = {
  toolCallId: string;
  /** The number of the verdict's record. */
  record?: number;
  /** Absent when the host prompts first, since the wait is no part of the run. */
  startedAt?: number;
  hasNote: boolean;
  /** The key of the request that the host's own prompt answers. */
  request?: string;
};

const longestRunMs = 6 * 3_600_000;

/** Without it the call's result goes unrecorded, which is no reason to stop the call. */
export function rememberRun(input: HookInput, { dataDirectory, warn }: Setup, run: RunningCall): void {
  try {
    openMemory(dataDirectory, 'running', digest).set(nameRun(input), run, longestRunMs);
  } catch (error) {
    warn(`The call's result will not be recorded: ${(error as Error).message}`);
  }
}

/** The recorded call that has just ended, if it is one. */
export function takeRun(input: HookInput, dataDirectory: string): RunningCall | undefined {
  const memory = openMemory(dataDirectory, 'running', digest);
  const run = memory.get(nameRun(input)) as RunningCall | undefined;
  if (run) {
    memory.delete(nameRun(input));
  }

  return run;
}

// Not every host numbers its calls.
function nameRun({ session_id: session, tool_use_id: id, tool_name: tool, tool_input: parameters }: HookInput): string {
  return JSON.stringify([session, id ?? [tool, parameters]]);
}

// FNV-1a. This runs after every tool call, where loading node:crypto would cost more than all the rest.
function digest(key: string): string {
  let hash = 0x81_1c_9d_c5;
  for (let index = 0; index < key.length; index++) {
    hash = Math.imul(hash ^ key.charCodeAt(index), 0x01_00_01_93);
  }

  return (hash >>> 0).toString(16);
}
