import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';
import { readOverrides } from '../hosts/openclaw/config.ts';
import { loadSettings } from '../settings/load.ts';
import { resolveHostConfigFile, resolveStateDirectory } from '../settings/paths.ts';
import type { Variables } from '../model/action.ts';
import type { Settings } from '../settings/schema.ts';
import { escapeInvisible } from '../text/escape.ts';

export type OutputStream = NodeJS.WritableStream & { isTTY?: boolean; columns?: number };

/** All that a subcommand may know of the process, so that OpenClaw and tests can mount the CLI. */
export type CliContext = {
  env: Variables;
  home: string;
  cwd: string;
  readonly stdin: NodeJS.ReadableStream;
  readonly stdout: OutputStream;
  readonly stderr: OutputStream;
  /** OpenClaw's state root. */
  stateRoot: string;
  /** The settings with the overrides in `configFile`, or else those in OpenClaw's config. Throws a `SettingsError`. */
  loadSettings(configFile?: string): Settings;
};

/** The context of this process, but for what is given. */
export function createCliContext(given: Partial<CliContext> = {}): CliContext {
  const { env = process.env, home = homedir(), cwd = process.cwd() } = given;
  const context: CliContext = {
    env,
    home,
    cwd,
    // Node sets up each stream on first use, which takes milliseconds.
    get stdin() {
      return given.stdin ?? process.stdin;
    },
    get stdout() {
      return given.stdout ?? process.stdout;
    },
    get stderr() {
      return given.stderr ?? process.stderr;
    },
    stateRoot: given.stateRoot ?? resolveStateDirectory(env, home),
    loadSettings: given.loadSettings ?? ((configFile) => readSettings(configFile, context)),
  };
  return context;
}

function readSettings(configFile: string | undefined, context: CliContext): Settings {
  const { env, home, cwd, stateRoot } = context;
  const isHostFile = configFile === undefined;
  const file = isHostFile ? resolveHostConfigFile(env, home) : path.resolve(cwd, configFile);
  if (isHostFile && !existsSync(file)) {
    return loadSettings();
  }

  const { values, origin, isPluginOff } = readOverrides(file, { env, stateRoot, isHostFile });
  if (isPluginOff) {
    context.stderr.write(
      `Note: ${escapeInvisible(file)} keeps this plugin from loading, so OpenClaw checks nothing.\n`,
    );
  }

  return loadSettings(values, { origin });
}
