import type { Word } from '../shell/types.ts';
import { longestPlainPart, matchesAny, matchesGlob } from '../text/glob.ts';
import { unknownStretch } from './words.ts';

/** `maybe` means that it depends on something that the shell left unknown. */
export type Fit = 'yes' | 'no' | 'maybe';

/** The fit of several things that must all hold. */
export function weakest(fits: readonly Fit[]): Fit {
  return fits.includes('no') ? 'no' : fits.includes('maybe') ? 'maybe' : 'yes';
}

/** Whether a word fits one of a grammar's lower-case patterns. Letter case and surrounding space are ignored. */
export function matchWord(word: Word, patterns: readonly string[]): Fit {
  if (word.value !== undefined) {
    return matchesAny(word.value.trim().toLowerCase(), patterns) ? 'yes' : 'no';
  }

  const pieces = (word.pieces ?? ['', '']).map((piece) => piece.toLowerCase());
  if (matchesAny(pieces.join(unknownStretch).trim(), patterns)) {
    return 'yes';
  }

  return patterns.some((pattern) => couldMatch(pieces, pattern)) ? 'maybe' : 'no';
}

/** The test that a text fits one of a grammar's globs, for lists that every call is held against. */
export function createGlobTest(globs: readonly string[]): (text: string) => boolean {
  const exact = new Set(globs.filter((glob) => !/[*?]/.test(glob)));
  const wild = globs.filter((glob) => !exact.has(glob)).map((glob) => ({ glob, part: longestPlainPart(glob) }));
  return (text) => exact.has(text) || wild.some(({ glob, part }) => text.includes(part) && matchesGlob(text, glob));
}

/** One of a grammar's regular expressions, which ignore case. */
export function toExpression(source: string | undefined): RegExp | undefined {
  return source === undefined ? undefined : new RegExp(source, 'i');
}

function couldMatch(pieces: readonly string[], pattern: string): boolean {
  const parts = pattern.split('*');
  if (parts.length === 1) {
    return matchesGlob(pattern, pieces.join('*').trim());
  }

  const [start, end] = [pieces[0]!.trimStart(), pieces.at(-1)!.trimEnd()];
  const [head, tail] = [parts[0]!, parts.at(-1)!];
  return (start.startsWith(head) || head.startsWith(start)) && (end.endsWith(tail) || tail.endsWith(end));
}
