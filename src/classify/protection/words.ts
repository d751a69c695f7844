import { typedWord } from '../../grammar/words.ts';
import type { Word } from '../../shell/types.ts';
import type { Locations, Protected } from './locations.ts';
import { findByEnding } from './names.ts';
import { findProtected, type PathContext } from './paths.ts';
import type { PathUse } from './programs.ts';

const variable = /\$(?:\{(\w+)(?::?-[^{}]*)?\}|(\w+))/g;
const unknownStretch = /\$\{[^{}]*\}|\$\([^()]*\)|`[^`]*`|\$[\w@*]+/g;

/** The protected place that a shell word may name, however little of it is known. */
export function findUse(use: PathUse, place: PathContext): Protected | undefined {
  const { word } = use;
  for (const glob of word.paths ?? []) {
    const found = findListed(glob, use, place);
    if (found) {
      return found;
    }
  }

  const path = word.value ?? expandVariables(word, place.survey.locations);
  const pattern = word.value ?? path.replaceAll(unknownStretch, '*');
  if (pattern === '') {
    return undefined;
  }

  // An unknown stretch counts as `*` only inside a protected place's own folder: `rm -r /tmp/$name` is harmless.
  const isGuess = pattern !== path;
  const depth = isGuess && use.depth ? 'near' : use.depth;
  const found =
    isGuess && pattern.startsWith('*')
      ? undefined
      : findProtected(pattern, { access: use.access, depth, names: use.names }, place);
  const couldBeAnywhere = isGuess || (/^[~/]/.test(path) && !/\s/.test(path) && path.includes('/.'));
  return found ?? (couldBeAnywhere ? findByEnding(pattern, use, place.survey.locations) : undefined);
}

/** A word from `find` or `ls` names one of the files that were listed. */
function findListed(glob: string, use: PathUse, place: PathContext): Protected | undefined {
  const [typed, name] = glob.split('/**/') as [string, string?];
  const word = typedWord(typed || '/');
  const depth = place.links ? 'deep' : 'near';
  return findUse(name === undefined ? { ...use, word } : { access: use.access, word, depth, names: [name] }, place);
}

// The shell analysis leaves inherited variables unknown, but these few are what locates the protected places.
function expandVariables({ text }: Word, { variables }: Locations): string {
  return text.replaceAll(variable, (typed, braced?: string, bare?: string) =>
    Object.hasOwn(variables, braced ?? bare!) ? variables[braced ?? bare!]! : typed,
  );
}
