import path from 'node:path';
import type { Variables } from '../model/action.ts';

/** Where the gate runs. */
export type Installation = {
  env: Variables;
  home: string;
  /** Where it keeps its records, key and other files. */
  dataDirectory: string;
};

export const pluginId = 'cloud-hitl';

/** The folder that holds `config.json` and the manifest. This module runs from `src/settings` or the flat `dist`. */
export const pluginRoot: string = path.resolve(
  import.meta.dirname,
  path.basename(import.meta.dirname) === 'settings' ? '../..' : '..',
);

/** What makes up the installed package. */
export const ownFiles: readonly string[] = [
  'dist',
  'node_modules',
  'config.json',
  'openclaw.plugin.json',
  'package.json',
];

/** The gate's own folder, which needs no host. */
export function ownDirectory(env: Variables, home: string): string {
  return resolveUserPath(env.CLOUD_HITL_HOME?.trim() || `~/.${pluginId}`, home);
}

/** Where the command keeps its compiled code. */
export function cacheDirectory(home: string): string {
  return path.join(home, '.cache', pluginId);
}

/** Makes a path from a setting absolute, with a leading `~` standing for `home`. */
export function resolveUserPath(text: string, home: string, folder = '.'): string {
  return path.resolve(
    folder,
    text.replace(/^~(?=$|[\\/])/, () => home),
  );
}
