import type { Grammar } from '../grammar/grammar.ts';
import { listNames } from '../grammar/names.ts';
import type { Machine } from '../machine/machine.ts';
import type { Variables } from '../model/action.ts';
import type { Provider } from '../providers/types.ts';
import { matchesAny } from '../text/glob.ts';
import type { Guard, Guarded } from './types.ts';

/** A CLI's grammar, with the provider that reads its calls. A host's CLI has a guard instead. */
export type Cli = { grammar: Grammar; provider?: Provider; guard?: Guard };

type Index = { all: Cli[]; byProgram: Map<string, Cli>; programs: string[]; launched: Cli[] };

const indexes = new WeakMap<Guarded, Index>();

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
    indexes.set(guarded, { all, byProgram, programs, launched });
  }

  return indexes.get(guarded)!;
}

/** The inherited variables that hold a cloud's credentials, each with the grammar that says so. */
export function listSecretVariables(guarded: Guarded, env: Variables): Array<{ name: string; grammar: Grammar }> {
  const candidates = Object.keys(env).filter((name) => /key|secret|token|pass|credential/i.test(name) && env[name]);
  return indexClis(guarded).all.flatMap(({ grammar }) => {
    const globs = candidates.length > 0 ? listNames(grammar.secretVariables).map((glob) => glob.toLowerCase()) : [];
    return candidates.filter((name) => matchesAny(name.toLowerCase(), globs)).map((name) => ({ name, grammar }));
  });
}

/** The credentials that this machine holds, in its variables and in the CLIs' files. */
export function listKnownSecrets(guarded: Guarded, machine: Machine): string[] {
  const { inheritedEnv } = machine;
  return [
    ...listSecretVariables(guarded, inheritedEnv).map(({ name }) => inheritedEnv[name]!),
    ...guarded.providers.flatMap((provider) => provider.listSecrets?.(machine) ?? []),
  ];
}
