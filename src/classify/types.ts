import type { Draft, Facts } from '../grammar/draft.ts';
import type { Grammar } from '../grammar/grammar.ts';
import type { Machine, MachineOptions } from '../machine/machine.ts';
import type { ShellAction, Variables } from '../model/action.ts';
import type { Operation } from '../model/operation.ts';
import type { Reason } from '../model/reason.ts';
import type { Provider } from '../providers/types.ts';
import type { AnalysisOptions, Invocation, ScriptFile } from '../shell/types.ts';

/** An operation, and what only policy and advisers may see of it. A finding is never serialised. */
export type Finding = Facts & { operation: Operation & { why: Reason } };

export type Classification = {
  findings: Finding[];
  /** The whole command, redacted. */
  readonly command: string;
  /** The files that the findings rest on. An approval is void once one of them changes. */
  scripts: ScriptFile[];
};

/** What can switch the gate off in one host. Every host's guard applies under every host. */
export type Guard = {
  /** Its commands that reach the gate, each with a `protection`, and its `files`. */
  grammar: Grammar;
  /** Its program's name is an everyday word, such as a model's, so a mention of it in code is no cause for doubt. */
  hasCommonName?: boolean;
  /** Judges a run of its program that no row of the grammar protects. */
  read?(invocation: Invocation, machine: Machine): Draft | undefined;
  /** The values of variables in those files' paths, where the host works them out by itself. */
  locate?(env: Variables, home: string): Record<string, string>;
  /** The commands of its scheduled jobs. */
  listJobs?(env: Variables, home: string): ShellAction[];
};

/** All that is guarded under one set of settings. */
export type Guarded = {
  providers: readonly Provider[];
  guards: readonly Guard[];
  /** The provider of each MCP server that the settings name. */
  servers: Readonly<Record<string, string>>;
  /** The gate's own files and folders, beyond those that the grammars name: its code, store and key. */
  paths: readonly string[];
  /** The inherited variables that hold the gate's own keys. */
  variables: readonly string[];
};

export type ClassifyOptions = Omit<AnalysisOptions, 'guarded' | 'recognise'> & MachineOptions & { guarded: Guarded };
