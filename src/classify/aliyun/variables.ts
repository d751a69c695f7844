import type { Invocation, Word } from '../../shell/types.ts';

type Variables = ReadonlyArray<readonly [name: string, value: Word | undefined]>;

const none: Variables = [];

/** Picks exported variables by name. Calls share one map until a variable changes, and each map is searched once. */
export function selectVariables(isWanted: (name: string) => boolean): (env: Invocation['env']) => Variables {
  const selections = new WeakMap<Invocation['env'], Variables>();
  return (env) => {
    let selection = env.size === 0 ? none : selections.get(env);
    if (!selection) {
      selection = [...env].filter(([name]) => isWanted(name));
      selections.set(env, selection);
    }

    return selection;
  };
}
