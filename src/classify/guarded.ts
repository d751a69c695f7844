import type { Sdk } from '../code/types.ts';
import type { Grammar } from '../grammar/grammar.ts';
import { listNames } from '../grammar/names.ts';
import type { Machine } from '../machine/machine.ts';
import type { Variables } from '../model/action.ts';
import type { Provider } from '../providers/types.ts';
import { matchesAny } from '../text/glob.ts';
import type { Guard, Guarded } from './types.ts';

/** A CLI's grammar, with the provider that reads its calls. A host's CLI has a guard instead. */
export type Cli = { grammar: Grammar; provider?: Provider; guard?: Guard };

type Index = { all: Cli[]; byProgram: Map<string, Cli>; programs: string[]; launched: Cli[]; sdks: Sdk[] };

const indexes = new WeakMap<Guarded, Index>();
const knownSecrets = new WeakMap<Guarded, { env: Variables; home: string; time: number; values: string[] }>();

/** The guarded CLIs. Where two grammars name one program, the earlier has it. */
export function indexClis(guarded: Guarded): Index {
  if (!indexes.has(guarded)) {
    const all: Cli[] = [
      ...guarded.guards.map((guard) => ({ grammar: guard.grammar, guard })),
      ...guarded.providers.flatMap((provider) => provider.grammars.map((grammar) => ({ grammar, provider }))),
    ];
    const byProgram = new Map(
      all.toReversed().flatMap((cli) => cli.grammar.programs.map((name) => [name, cli] as const)),
    );
    const launched = all.filter(({ grammar }) => grammar.launchers);
    const programs = [...byProgram].flatMap(([name, { guard }]) => (guard?.hasCommonName ? [] : name)).toReversed();
    const sdks = guarded.providers.flatMap(({ sdk }) => sdk ?? []);
    indexes.set(guarded, { all, byProgram, programs, launched, sdks });
  }

  return indexes.get(guarded)!;
}

/** The inherited variables that hold a cloud's credentials, each with the grammar that says so. */
export function listSecretVariables(guarded: Guarded, env: Variables): Array<{ name: string; grammar: Grammar }> {
  const candidates = Object.keys(env).filter((name) => /key|secret|token|pass|credential/i.test(name) && env[name]);
  return (candidates.length > 0 ? indexClis(guarded).all : []).flatMap(({ grammar }) => {
    const globs = listNames(grammar.secretVariables).map((glob) => glob.toLowerCase());
    return candidates.filter((name) => matchesAny(name.toLowerCase(), globs)).map((name) => ({ name, grammar }));
  });
}

/**
 * The credentials that this machine holds, in its variables and in the CLIs' files. Looking at every file takes a tenth
 * of a plain command's verdict, so a caller with no operation to show may accept a list up to `maximumAge` ms old.
 */
export function listKnownSecrets(guarded: Guarded, machine: Machine, maximumAge = 0): string[] {
  const { inheritedEnv: env, home } = machine;
  const time = Date.now();
  const last = knownSecrets.get(guarded);
  if (last?.env === env && last.home === home && Math.abs(time - last.time) < maximumAge) {
    return last.values;
  }

  const values = [
    ...listSecretVariables(guarded, env).map(({ name }) => env[name]!),
    ...guarded.providers.flatMap((provider) => provider.listSecrets?.(machine) ?? []),
  ];
  knownSecrets.set(guarded, { env, home, time, values });
  return values;
}
