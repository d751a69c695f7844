import { existsSync } from 'node:fs';
import path from 'node:path';
import type { ClassifyOptions, Guard } from '../classify/types.ts';
import { listOwnVariables } from '../gate/own-variables.ts';
import type { Variables } from '../model/action.ts';
import { readSettingsFile } from '../settings/file.ts';
import { loadSettings, shippedFile } from '../settings/load.ts';
import {
  cacheDirectory,
  type Installation,
  ownDirectory,
  ownFiles,
  pluginRoot,
  resolveUserPath,
} from '../settings/paths.ts';
import { listGlobs, parseMatch } from '../settings/patterns.ts';
import { listProviders } from '../settings/programs.ts';
import type { Settings } from '../settings/schema.ts';
import { guards, hosts } from './list.ts';
import type { HostSettings } from './types.ts';

/** The names under which rules speak of the hosts' own commands. */
export const hostClis: readonly string[] = guards.map(({ grammar }) => grammar.cli);

/** All hosts share one store: whichever exists, or else a host's if one has a place for it, or else the gate's own. */
export function findInstallation(env: Variables, home: string, hostDirectory?: string): Installation {
  const own = ownDirectory(env, home);
  const theirs = hostDirectory ?? hosts.map((host) => host.findDataDirectory?.(env, home)).find(Boolean);
  const isTheirs = theirs !== undefined && !env.CLOUD_HITL_HOME?.trim() && (existsSync(theirs) || !existsSync(own));
  return { env, home, dataDirectory: isTheirs ? theirs : own };
}

/** What lies over the gate's own settings file: the file given, or else what a host keeps. */
export function findOverrides({ env, home }: Installation, file?: string): HostSettings | undefined {
  const kept = hosts.map((host) => host.readSettings?.(env, home, file)).find(Boolean);
  return kept ?? (file === undefined ? undefined : { values: readSettingsFile(file), origin: file });
}

/** The settings that hold on this machine, under every host. Throws a `SettingsError`. */
export function readSettings({ env, home }: Installation, overrides?: Partial<HostSettings>): Settings {
  const files = [shippedFile, path.join(ownDirectory(env, home), 'settings.json')];
  return loadSettings(overrides?.values, { origin: overrides?.origin, files, hosts: hostClis });
}

/** With broken settings the defaults stand in, and the gate stops every call that the real ones would have to decide. */
export function settingsOrDefaults(read: () => Settings): { settings: Settings; settingsError?: string } {
  try {
    return { settings: read() };
  } catch (error) {
    const settings = loadSettings({ hitl: { mode: 'off' } }, { files: [] });
    return { settings, settingsError: (error as Error).message };
  }
}

/** What classification needs to know of this machine. `installRoot` is the package's folder, when a copy of it runs. */
export function createClassifyOptions(
  settings: Settings,
  { env, home, dataDirectory, installRoot = pluginRoot }: Installation & { installRoot?: string },
): ClassifyOptions {
  const { key } = settings.audit;
  const paths = [
    ...[...new Set([pluginRoot, installRoot])].flatMap((root) => ownFiles.map((name) => path.join(root, name))),
    ...new Set([dataDirectory, ownDirectory(env, home), cacheDirectory(home)]),
    ...(key?.startsWith('file:') ? [resolveUserPath(key.slice('file:'.length), home, dataDirectory)] : []),
  ];
  return {
    home,
    inheritedEnv: env,
    shell:
      process.platform === 'win32' ? 'powershell' : path.basename(env.SHELL ?? '').startsWith('zsh') ? 'zsh' : 'bash',
    guarded: {
      providers: listProviders(settings),
      guards: guards.map((guard) => addRuledCommands(guard, settings)),
      servers: settings.servers,
      paths,
      variables: listOwnVariables(settings, env),
    },
  };
}

// A host's grammar knows only the commands that reach the gate. One that a rule names has to be found as well.
function addRuledCommands(guard: Guard, { rules }: Settings): Guard {
  const { grammar } = guard;
  const ruled = rules
    .flatMap(({ match }) => listGlobs(match).map((each) => parseMatch(each)))
    .filter(({ cli, words }) => cli === grammar.cli && words.length > 0)
    .map(
      ({ words }) =>
        ({ command: words.join(' ').toLowerCase(), effect: 'write', reason: 'classify.named-by-rule' }) as const,
    );
  return ruled.length === 0 ? guard : { ...guard, grammar: { ...grammar, commands: [...grammar.commands, ...ruled] } };
}
