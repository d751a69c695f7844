import { homedir } from 'node:os';
import path from 'node:path';
import { createOfflineCheck } from './hosts/offline.ts';
import { findInstallation, hostClis } from './hosts/setup.ts';
import type { Variables } from './model/action.ts';
import type { Verdict } from './model/operation.ts';
import { loadSettings } from './settings/load.ts';
import type { SettingsInput } from './settings/schema.ts';

export type { Operation } from './model/operation.ts';
export type { Effect, Warning } from './model/risk.ts';
export type { Decision } from './model/risk.ts';
export type { Verdict } from './model/operation.ts';
export { SettingsError } from './settings/error.ts';
export type { Reason } from './model/reason.ts';
export type { Scope } from './model/scope.ts';
export type { SettingsInput as Settings };

export type CommandContext = {
  /** The folder in which the command would run. */
  cwd?: string;
  /** Variables that are set for this command alone. */
  env?: Readonly<Record<string, string>>;
  /** The agent that would run it; `main` by default. */
  agentId?: string;
};

export type CheckerOptions = {
  /** Laid over the defaults and the package's `config.json`. */
  settings?: SettingsInput;
  /** The variables that the shell inherits; `process.env` by default. */
  inheritedEnv?: Variables;
  /** The folder that `~` stands for, and that holds the CLIs' own files. */
  home?: string;
};

export type Checker = (command: string, context?: CommandContext) => Verdict;

/** What local policy says of a shell command. Nothing is run or sent. For many commands, use `createChecker`. */
export function check(command: string, options: CheckerOptions & CommandContext = {}): Verdict {
  return createChecker(options)(command, options);
}

/** Reads and compiles the settings once. Throws a `SettingsError` when they are not valid. */
export function createChecker({
  settings,
  inheritedEnv = process.env,
  home = homedir(),
}: CheckerOptions = {}): Checker {
  const loaded = loadSettings(settings, { origin: 'the "settings" option', hosts: hostClis });
  const checkAction = createOfflineCheck(loaded, findInstallation(inheritedEnv, home));
  return (command, { cwd, env, agentId } = {}) => {
    if (typeof command !== 'string') {
      throw new TypeError(`Expected the command as a string, got ${typeof command}.`);
    }

    return checkAction(
      { kind: 'shell', command, cwd: cwd === undefined ? process.cwd() : path.resolve(cwd), env },
      agentId,
    );
  };
}
