import path from 'node:path';
import { SettingsFile } from '../../hook/install/file.ts';
import { findSwitchInFiles } from '../../hook/install/switches.ts';
import type { Obstacle, User } from '../../hook/types.ts';
import { because } from './reasons.ts';

type Values = {
  hooksConfig?: { enabled?: boolean; disabled?: string[] };
  security?: { folderTrust?: { enabled?: boolean } };
};

export function findObstacle(settingsFile: string, user: User & { cwd: string }): Obstacle | undefined {
  const { cwd } = user;
  const switchedOff = findSwitchInFiles(
    [settingsFile, path.join(cwd, '.gemini/settings.json')],
    ({ hooksConfig }: Values) =>
      hooksConfig?.enabled === false
        ? 'hooksConfig.enabled'
        : hooksConfig?.disabled?.includes('cloud-hitl') === true && 'hooksConfig.disabled',
  );
  return (
    switchedOff ??
    (isTrusted(settingsFile, user)
      ? undefined
      : { detail: because('untrusted', { folder: cwd }), fix: because('trust') })
  );
}

// The rule for the nearest folder decides.
function isTrusted(settingsFile: string, { env, cwd }: User & { cwd: string }): boolean {
  const { security }: Values = new SettingsFile(settingsFile).values;
  if (env.GEMINI_RESTRICTED_MODE === 'true' || env.GEMINI_CLI_TRUST_WORKSPACE === 'false') {
    return false;
  }

  if (security?.folderTrust?.enabled === false || env.GEMINI_CLI_TRUST_WORKSPACE === 'true') {
    return true;
  }

  const file = env.GEMINI_CLI_TRUSTED_FOLDERS_PATH || path.join(path.dirname(settingsFile), 'trustedFolders.json');
  const [nearest] = Object.entries(new SettingsFile(file).values)
    .filter(
      ([folder, level]) =>
        !path.relative(level === 'TRUST_PARENT' ? path.dirname(folder) : folder, cwd).startsWith('..'),
    )
    .toSorted(([first], [second]) => second.length - first.length);
  return nearest !== undefined && nearest[1] !== 'DO_NOT_TRUST';
}
