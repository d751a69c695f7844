import { existsSync } from 'node:fs';
import path from 'node:path';
import type { Variables } from '../model/action.ts';

export const pluginId = 'cloud-hitl';

/** The folder that holds `config.json` and the manifest. This module runs from `src/settings` or the flat `dist`. */
export const pluginRoot: string = path.resolve(
  import.meta.dirname,
  path.basename(import.meta.dirname) === 'settings' ? '../..' : '..',
);

/** OpenClaw's state root, found as OpenClaw finds it. */
export function resolveStateDirectory(env: Variables, home: string): string {
  const chosen = env.OPENCLAW_STATE_DIR?.trim();
  const hostHome = resolveHostHome(env, home);
  return chosen ? resolveUserPath(chosen, hostHome) : findCurrentOrFormer(hostHome, '.openclaw', '.clawdbot');
}

/** OpenClaw's own config file, which may not exist. */
export function resolveHostConfigFile(env: Variables, home: string): string {
  const chosen = env.OPENCLAW_CONFIG_PATH?.trim();
  return chosen
    ? resolveUserPath(chosen, resolveHostHome(env, home))
    : findCurrentOrFormer(resolveStateDirectory(env, home), 'openclaw.json', 'clawdbot.json');
}

/** Where the plugin keeps its records, key and other files. */
export function dataDirectory(stateRoot: string): string {
  return path.join(stateRoot, pluginId);
}

/** Makes a path from a setting absolute, with a leading `~` standing for `home`. */
export function resolveUserPath(text: string, home: string, folder = '.'): string {
  return path.resolve(
    folder,
    text.replace(/^~(?=$|[\\/])/, () => home),
  );
}

function resolveHostHome(env: Variables, home: string): string {
  return resolveUserPath(env.OPENCLAW_HOME?.trim() || home, home);
}

// OpenClaw still uses its former names on a machine that has only those.
function findCurrentOrFormer(folder: string, current: string, former: string): string {
  const isFormer = !existsSync(path.join(folder, current)) && existsSync(path.join(folder, former));
  return path.join(folder, isFormer ? former : current);
}
