import type { Variables } from '../../model/action.ts';
import { because } from '../reasons.ts';
import type { Obstacle } from '../types.ts';
import { SettingsFile } from './file.ts';

/** The first of a host's settings files in which `findSetting` names something that switches the hook off. */
export function findSwitchInFiles(
  files: readonly string[],
  findSetting: (values: Record<string, unknown>) => string | false,
): Obstacle | undefined {
  for (const file of files) {
    const setting = findSetting(new SettingsFile(file).values);
    if (setting) {
      return { detail: because('offInFile', { setting, file }), fix: because('removeIt') };
    }
  }

  return undefined;
}

export function findSwitchInVariables(names: readonly string[], env: Variables): Obstacle | undefined {
  const setting = names.find((name) => /^(?:1|true|yes|on)$/i.test(env[name] ?? ''));
  return setting ? { detail: because('offInVariable', { setting }), fix: because('removeIt') } : undefined;
}
