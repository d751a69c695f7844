import type { Word } from '../shell/types.ts';
import { UNKNOWN_WORD } from '../shell/values/value.ts';

/** Stands for each stretch of a word that the shell leaves unknown. */
export const unknownStretch = '\0';

/** The whole of a known word, or what comes before the first unknown stretch. */
export function knownStart(word: Word): string {
  return word.value ?? word.pieces?.[0] ?? '';
}

/** The word without its first characters, which must be known. */
export function sliceWord(word: Word, start: number): Word {
  const text = word.text.slice(start);
  return word.value === undefined
    ? { ...word, text, pieces: word.pieces?.with(0, knownStart(word).slice(start)) }
    : { value: word.value.slice(start), text, spans: word.spans };
}

export function knownWord(value: string): Word {
  return { value, text: value, spans: [] };
}

/** A word from its text alone, in which `$` starts an unknown stretch. */
export function typedWord(text: string): Word {
  return { value: text.includes('$') ? undefined : text, text, spans: [] };
}

/** A word of which nothing is known. With `splits`, it may be any number of words. */
export function unknownWord(splits = false): Word {
  return { ...UNKNOWN_WORD, splits };
}

/** A word's value, with `unknownStretch` for each part that is not known. */
export function withGaps({ value, pieces }: Word): string {
  return value ?? pieces?.join(unknownStretch) ?? unknownStretch;
}
