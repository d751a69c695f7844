import { homedir } from 'node:os';
import path from 'node:path';
import { findInstallation, findOverrides, readSettings } from '../hosts/setup.ts';
import type { Language } from '../model/reason.ts';
import type { Installation } from '../settings/paths.ts';
import type { Settings } from '../settings/schema.ts';
import { escapeInvisible } from '../text/escape.ts';
import { openStandardOutput, type Output, readStandardInput } from './stdio.ts';

/** All that a subcommand may know of the process, so that a host and tests can mount the CLI. */
export type CliContext = Installation & {
  cwd: string;
  readonly stdin: NodeJS.ReadableStream;
  readonly stdout: Output;
  readonly stderr: Output;
  /** Standard input as it arrives. Unlike `stdin`, it sets up no stream. */
  readInput(): AsyncIterable<Buffer | string>;
  /** The settings with the overrides in `configFile`, or else those that a host keeps. Throws a `SettingsError`. */
  loadSettings(configFile?: string): Settings;
};

/** The context of this process, but for what is given. */
export function createCliContext(given: Partial<CliContext> = {}): CliContext {
  const { env = process.env, home = homedir(), cwd = process.cwd() } = given;
  let { stdout } = given;
  const context: CliContext = {
    env,
    home,
    cwd,
    // Node sets up each stream on first use, which takes milliseconds.
    get stdin() {
      return given.stdin ?? process.stdin;
    },
    get stdout() {
      return (stdout ??= openStandardOutput());
    },
    get stderr() {
      return given.stderr ?? process.stderr;
    },
    readInput: () => given.stdin ?? readStandardInput(),
    dataDirectory: given.dataDirectory ?? findInstallation(env, home).dataDirectory,
    loadSettings: given.loadSettings ?? ((configFile) => loadSettings(configFile, context)),
  };
  return context;
}

/** The language that the settings name, or else the terminal's. */
export function chooseLanguage(settings: Settings | undefined, { env }: Pick<CliContext, 'env'>): Language {
  const { language = 'auto' } = settings ?? {};
  return language === 'auto' ? (/^zh/i.test(env.LC_ALL || env.LC_MESSAGES || env.LANG || '') ? 'zh' : 'en') : language;
}

function loadSettings(configFile: string | undefined, context: CliContext): Settings {
  const overrides = findOverrides(
    context,
    configFile === undefined ? undefined : path.resolve(context.cwd, configFile),
  );
  if (overrides?.notice) {
    context.stderr.write(`Note: ${escapeInvisible(overrides.notice)}\n`);
  }

  return readSettings(context, overrides);
}
