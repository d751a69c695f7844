import type { Word } from '../shell/types.ts';
import { matchesAny, matchesGlob } from '../text/glob.ts';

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
  if (matchesAny(pieces.join('\0').trim(), patterns)) {
    return 'yes';
  }

  return patterns.some((pattern) => couldMatch(pieces, pattern)) ? 'maybe' : 'no';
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
