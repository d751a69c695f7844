import type { ClassifyOptions, Finding } from '../classify/types.ts';
import type { Warn } from '../gate/types.ts';
import type { Grammar } from '../grammar/grammar.ts';
import type { Action, Variables } from '../model/action.ts';
import type { Language, Reason } from '../model/reason.ts';
import type { Installation } from '../settings/paths.ts';
import type { Settings } from '../settings/schema.ts';

/** What a host that starts a command for each tool call sends it. */
export type HookInput = Record<string, unknown> & {
  hook_event_name: string;
  tool_name: string;
  tool_input: Record<string, unknown>;
  session_id?: string;
  cwd?: string;
};

/** A call that does not simply run. The host prompts with an `ask`'s message, and tells the agent a `deny`'s. */
export type Stop = { decision: 'ask' | 'deny'; message: string };

/** Whose settings are meant. */
export type User = { env: Variables; home: string };

/** This machine's gate, as a hook finds it. */
export type Setup = Installation & {
  settings: Settings;
  /** What is wrong with the real settings, when `settings` are only the defaults. */
  settingsError?: string;
  classifyOptions: ClassifyOptions;
  language: Language;
  warn: Warn;
};

/** How the gate works as one host's hook. */
export type Hook = {
  /** The host's name, as commands and rules have it. */
  name: string;
  title: string;
  /** Its files and commands that reach the gate, the `variables` that can, and the subcommands that start no agent. */
  grammar: Grammar & { own: { variables: string; withoutAgent: string } };
  events: { before: string; after: readonly string[] };
  /** The shell that runs its commands, where that is not the user's own. */
  shell?: 'bash';
  /** The tool's name in the form that rules and providers know, and what the call wants. */
  read(input: HookInput): { toolName: string; actions: Action[] };
  /** What this host would never show the gate once the command has started. */
  findUnseen?(command: string): Promise<Finding[]>;
  /**
   * How a person is asked: by the host's own `prompt`, or with a `code` for `cloud-hitl approve`. Where the host may have
   * nobody to prompt and does not say, the prompt has a code too.
   */
  asks(input: HookInput, env: Variables): 'prompt' | 'code' | 'both';
  reply(stop: Stop): object;
  settingsFile(user: User): string;
  /** What the host's entry for the hook has beside its command. */
  fields: Record<string, unknown>;
  /** What the person must still do in the host after `install`. */
  trustStep?: Reason;
  /** Why the host would not run the installed hook in this folder, if there is a reason. */
  findObstacle(user: User & { cwd: string }): Promise<Obstacle | undefined>;
};

export type Obstacle = { detail: Reason; fix: Reason };
