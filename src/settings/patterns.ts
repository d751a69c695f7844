import type { Grammar } from '../grammar/grammar.ts';
import { matchesGlob } from '../text/glob.ts';

/** The key under `arguments` that stands for any argument. */
export const anyArgument = '*';
export const maximumAlternatives = 256;

/** A rule's `match`: the CLI, then the path of words that names an operation. */
export type NamePattern = { cli: string; words: string[] };

export function parseMatch(match: string): NamePattern {
  const [cli = '', ...words] = match.trim().split(/\s+/);
  // A word that is left out is `*`.
  return { cli: cli.toLowerCase(), words: words.slice(0, words.findLastIndex((word) => word !== '*') + 1) };
}

/** The clouds' CLIs that the first word of a `match` stands for. Another name of one program stands for it too. */
export function resolveClis(glob: string, clouds: readonly Grammar[]): Grammar[] {
  return clouds.filter(
    ({ cli, programs }) => matchesGlob(cli, glob) || (cli === programs[0] && programs.includes(glob)),
  );
}

/** Every glob that a rule's key lists, with `{a,b}` written out. It stops once a glob has given too many. */
export function listGlobs(globs: string | readonly string[]): string[] {
  return toList(globs).flatMap((glob) => (glob.includes('{') ? expandBraces(glob) : glob));
}

export function toList<Item extends string>(value: Item | readonly Item[]): readonly Item[] {
  return typeof value === 'string' ? [value] : value;
}

function expandBraces(glob: string): string[] {
  // Odd pieces are the insides of braces.
  const pieces = glob.split(/\{([^{},]*,[^{}]*)\}/);
  return pieces.reduce(
    (starts, piece, index) => {
      const choices = index % 2 === 0 ? [piece] : piece.split(',').map((choice) => choice.trim());
      return starts.flatMap((start) => choices.map((choice) => start + choice)).slice(0, maximumAlternatives + 1);
    },
    [''],
  );
}
