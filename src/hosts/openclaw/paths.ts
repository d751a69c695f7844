import { existsSync } from 'node:fs';
import path from 'node:path';
import type { Variables } from '../../model/action.ts';
import { resolveUserPath } from '../../settings/paths.ts';

/** OpenClaw's state folder, found as OpenClaw finds it. */
export function resolveStateDirectory(env: Variables, home: string): string {
  const chosen = env.OPENCLAW_STATE_DIR?.trim();
  const hostHome = resolveHostHome(env, home);
  return chosen ? resolveUserPath(chosen, hostHome) : findCurrentOrFormer(hostHome, '.openclaw', '.clawdbot');
}

/** OpenClaw's own config file, which may not exist. */
export function resolveConfigFile(env: Variables, home: string): string {
  const chosen = env.OPENCLAW_CONFIG_PATH?.trim();
  return chosen
    ? resolveUserPath(chosen, resolveHostHome(env, home))
    : findCurrentOrFormer(resolveStateDirectory(env, home), 'openclaw.json', 'clawdbot.json');
}

function resolveHostHome(env: Variables, home: string): string {
  return resolveUserPath(env.OPENCLAW_HOME?.trim() || home, home);
}

// OpenClaw still uses its former names on a machine that has only those.
function findCurrentOrFormer(folder: string, current: string, former: string): string {
  const isFormer = !existsSync(path.join(folder, current)) && existsSync(path.join(folder, former));
  return path.join(folder, isFormer ? former : current);
}
