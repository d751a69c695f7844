import type { Action } from '../../../model/action.ts';
import type { AgentRun } from '../hooks/run.ts';
import type { Details } from '../types.ts';
import type { Terminals } from './terminals.ts';

/** The turn in which a tool is called. */
export type Turn = { run: AgentRun; terminals: Terminals; agentId?: string };

/** What a call of one of the host's tools amounts to. */
export type Reading = {
  actions: Action[];
  /** Called when the call is let through. What it returns hears the result. */
  start?(hasOperations: boolean): (details: Details) => void;
};
