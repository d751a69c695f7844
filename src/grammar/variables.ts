import type { Environment, Word } from '../shell/types.ts';
import { getOrCreate } from '../text/lazily.ts';
import { type Draft, raise } from './draft.ts';
import { because } from './reasons.ts';

type Variable = { name: string; value: Word };

// Each call looks at each of them, so without a limit the time would be quadratic.
const maximumNames = 32;

/** Picks exported variables by name. The calls of one command share their list of names, which is searched once. */
export function selectVariables(isWanted: (name: string) => boolean): (env: Environment, draft: Draft) => Variable[] {
  const selections = new WeakMap<Environment['names'], string[]>();
  return (env, draft) => {
    if (env.names.length === 0) {
      return [];
    }

    const names = getOrCreate(selections, env.names, (all) => all.filter((name) => isWanted(name)));
    if (names.length > maximumNames) {
      raise(draft, 'unknown', because('many-variables', { count: maximumNames }));
      draft.uncertain.service = true;
      draft.uncertain.region = true;
      return [];
    }

    return names.flatMap((name) => (env.get(name) ? { name, value: env.get(name)! } : []));
  };
}
