import type { Sdk } from '../code/types.ts';
import type { Grammar } from '../grammar/grammar.ts';
import type { Provider } from '../providers/types.ts';
import { longestPlainPart } from '../text/glob.ts';
import { getOrCreate, lazily } from '../text/lazily.ts';
import { listNames } from '../text/lists.ts';
import type { Guard, Guarded } from './types.ts';

/** A CLI's grammar, with the provider that reads its calls. A host's CLI has a guard instead. */
export type Cli = { grammar: Grammar; provider?: Provider; guard?: Guard };

type Index = {
  all: Cli[];
  byProgram: Map<string, Cli>;
  programs: string[];
  launched: Cli[];
  sdks: Sdk[];
  /** The names of variables that hold credentials, in lower case. */
  secretGlobs(): string[];
  /** The longest plain part of each path that is protected in any folder. */
  telltales(): string[];
};

const indexes = new WeakMap<Guarded, Index>();

/** The guarded CLIs. Where two grammars name one program, the earlier has it. */
export function indexClis(guarded: Guarded): Index {
  return getOrCreate(indexes, guarded, buildIndex);
}

function buildIndex({ guards, providers }: Guarded): Index {
  const all: Cli[] = [
    ...guards.map((guard) => ({ grammar: guard.grammar, guard })),
    ...providers.flatMap((provider) => provider.grammars.map((grammar) => ({ grammar, provider }))),
  ];
  const byProgram = new Map(
    all.toReversed().flatMap((cli) => cli.grammar.programs.map((name) => [name, cli] as const)),
  );
  return {
    all,
    byProgram,
    programs: [...byProgram].flatMap(([name, { guard }]) => (guard?.hasCommonName ? [] : name)).toReversed(),
    launched: all.filter(({ grammar }) => grammar.launchers),
    sdks: providers.flatMap(({ sdk }) => sdk ?? []),
    secretGlobs: lazily(() =>
      all.flatMap(({ grammar }) => listNames(grammar.secretVariables)).map((glob) => glob.toLowerCase()),
    ),
    telltales: lazily(() => listTelltales(all)),
  };
}

function listTelltales(clis: readonly Cli[]): string[] {
  const paths = clis.flatMap(({ grammar }) => grammar.files?.map(({ path }) => path) ?? []);
  // A script may put a path together from its segments.
  return paths.filter((path) => path.startsWith('**/')).map((path) => longestPlainPart(path.replaceAll('/', '*')));
}
