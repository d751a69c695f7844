import type { Invocation, Word } from '../../shell/types.ts';

type Variables = Array<readonly [name: string, value: Word | undefined]>;

const none: Variables = [];

/** Picks exported variables by name. Calls share one map until a variable changes, and each map is searched once. */
export function selectVariables(isWanted: (name: string) => boolean): (env: Invocation['env']) => Readonly<Variables> {
  const selections = new WeakMap<Invocation['env'], Variables>();
  return (env) => {
    const known = env.size === 0 ? none : selections.get(env);
    if (known) {
      return known;
    }

    const selection: Variables = [];
    env.forEach((value, name) => isWanted(name) && selection.push([name, value]));
    selections.set(env, selection);
    return selection;
  };
}
