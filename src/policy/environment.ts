import path from 'node:path';
import type { ClassifyOptions } from '../classify/types.ts';
import { dataDirectory, pluginRoot, resolveStateDirectory, resolveUserPath } from '../settings/paths.ts';
import type { Variables } from '../model/action.ts';
import type { Settings } from '../settings/schema.ts';

export type Surroundings = {
  env: Variables;
  home: string;
  stateRoot?: string;
  platform?: NodeJS.Platform;
  /** Where the plugin is installed. The gateway runs it from a copy elsewhere. */
  installRoot?: string;
};

const ownFiles = ['dist', 'node_modules', 'config.json', 'openclaw.plugin.json', 'package.json'];

/** What analysis needs to know of this machine. The hook, the CLI and the library add each call's `cwd` and `env` to it. */
export function createClassifyOptions(settings: Settings, surroundings: Surroundings): ClassifyOptions {
  const { env, home, stateRoot = resolveStateDirectory(env, home), platform = process.platform } = surroundings;
  const { key } = settings.audit;
  const roots = new Set([pluginRoot, surroundings.installRoot ?? pluginRoot]);
  return {
    home,
    inheritedEnv: env,
    shell: platform === 'win32' ? 'powershell' : path.basename(env.SHELL ?? '').startsWith('zsh') ? 'zsh' : 'bash',
    protectedPaths: [
      ...[...roots].flatMap((root) => ownFiles.map((name) => path.join(root, name))),
      dataDirectory(stateRoot),
      ...(key?.startsWith('file:') ? [resolveUserPath(key.slice('file:'.length), home, dataDirectory(stateRoot))] : []),
    ],
  };
}
