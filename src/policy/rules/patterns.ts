import { plainGrammars } from '../../grammar/data.ts';
import { GlobIndex } from './globs.ts';

/** Findings about the gate itself, and code tied to no CLI. A wildcard does not reach these: a rule must name them. */
export const localClis: readonly string[] = ['openclaw', 'file', 'shell'];

export const cloudClis: readonly string[] = ['aliyun', ...plainGrammars.map(({ programs }) => programs[0]!)].filter(
  (cli) => !localClis.includes(cli),
);

/** The key under `arguments` that stands for any argument. */
export const anyArgument = '*';

export const maximumAlternatives = 256;

export type NamePattern = { cli: string; service: string; action: string };

/** Splits `aliyun cs DELETE /clusters/*` into its three globs. One that is left out is `*`. */
export function parseMatch(match: string): NamePattern {
  const [cli = '', service = '*', ...action] = match.trim().split(/\s+/);
  return { cli: cli.toLowerCase(), service, action: action.join(' ') || '*' };
}

/** The CLIs that the first word of a `match` stands for. */
export function resolveClis(glob: string): string[] {
  if (cloudClis.includes(glob) || localClis.includes(glob)) {
    return [glob];
  }

  const index = new GlobIndex();
  index.add(glob, 1n);
  return cloudClis.filter((cli) => index.match(cli) !== 0n);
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
