import type { Classification } from '../../../classify/types.ts';
import type { Details } from '../hooks/after-call.ts';
import type { Run } from '../hooks/run.ts';
import type { Runtime } from '../runtime.ts';

export type Place = { run: Run; runtime: Pick<Runtime, 'classifyOptions' | 'terminals'>; agentId?: string };

/** What a call of one of the host's tools amounts to. */
export type Reading = {
  classify(): Classification;
  /** Its parameters reach a shell, so no other plugin may change them. */
  runsCommands?: boolean;
  /** How it can meet the other calls of its batch. */
  step?: Step;
  /** Called when the call is let through. What it returns hears the result. */
  start?(): ((details: Details) => void) | undefined;
};

/** A call as shell text that has the same effect on files. */
export type Step = { toShell(): string; cwd: string; runsCommands: boolean };
