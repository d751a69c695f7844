import type { Variables } from '../model/action.ts';
import { matchesAny } from '../text/glob.ts';
import { indexClis } from './guarded.ts';
import type { Survey } from './survey.ts';
import type { Guarded } from './types.ts';

const latest = new WeakMap<Guarded, { env: Variables; home: string; time: number; values: string[] }>();

/**
 * The credentials that this machine holds, in its variables and in the CLIs' files. Looking at every file takes longer
 * than a plain command's verdict, so a caller with no operation to show may accept a list up to `maximumAge` ms old.
 */
export function listKnownSecrets(survey: Survey, maximumAge = 0): string[] {
  const { inheritedEnv: env, home, options } = survey;
  const time = Date.now();
  const last = latest.get(options.guarded);
  if (last?.env === env && last.home === home && Math.abs(time - last.time) < maximumAge) {
    return last.values;
  }

  const values = [
    ...survey.secretVariables.map((name) => env[name]!),
    ...options.guarded.providers.flatMap((provider) => provider.listSecrets?.(survey) ?? []),
  ];
  latest.set(options.guarded, { env, home, time, values });
  return values;
}

export function listSecretVariables(guarded: Guarded, env: Variables): string[] {
  // On `process.env`, `Object.keys` takes twice as long.
  return Object.getOwnPropertyNames(env).filter((name) => isSecretVariable(name, guarded, env));
}

/** Whether an inherited variable holds a cloud's credential, or one of the gate's own. */
export function isSecretVariable(name: string, guarded: Guarded, env: Variables): boolean {
  return (
    guarded.variables.includes(name) ||
    (/key|secret|token|pass|credential/i.test(name) &&
      Boolean(env[name]) &&
      matchesAny(name.toLowerCase(), indexClis(guarded).secretGlobs()))
  );
}
