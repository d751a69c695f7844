import type { Sdk } from '../code/types.ts';
import type { Grammar } from '../grammar/grammar.ts';
import type { Provider } from '../providers/types.ts';
import { lazily } from '../text/lazily.ts';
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
    const secretGlobs = lazily(() =>
      all.flatMap(({ grammar }) => listNames(grammar.secretVariables)).map((glob) => glob.toLowerCase()),
    );
    const telltales = lazily(() => listTelltales(all));
    indexes.set(guarded, { all, byProgram, programs, launched, sdks, secretGlobs, telltales });
  }

  return indexes.get(guarded)!;
}

function listTelltales(clis: readonly Cli[]): string[] {
  const paths = clis.flatMap(({ grammar }) => grammar.files?.map(({ path }) => path) ?? []);
  return paths.filter((path) => path.startsWith('**/')).map(longestPart);
}

function longestPart(path: string): string {
  return path.split(/[/*?]/).reduce((longest, part) => (part.length >= longest.length ? part : longest));
}
