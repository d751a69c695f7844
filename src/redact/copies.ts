import type { Span } from '../shell/types.ts';
import type { Secret } from './collect.ts';

// A shorter value is masked only where it was given, since it would also match parts of ordinary words.
const minimumLength = 6;
// Each value costs a pass over the text.
const maximumValues = 64;
const manyValues = 8;
const quoting = /["'\\]/g;
const hasQuoting = /["'\\]/;

/** Text without quotes and backslashes, which is the same however often a shell or JSON has quoted it. */
export function unquote(text: string): string {
  return hasQuoting.test(text) ? text.replaceAll(quoting, '') : text;
}

/** The known stretches of a secret. */
export function knownParts({ word, start, end }: Secret): string[] {
  const value = word.text.slice(start, end);
  if (word.value !== undefined) {
    return [value];
  }

  const [first = '', ...later] = word.pieces ?? [];
  const isKnown = !/[$`]/.test(value);
  return end === word.text.length && !isKnown ? [first.slice(start), ...later] : isKnown ? [value] : [];
}

/** Finds where the secrets' values recur in a text, however they are quoted there. Those in `spared` are left out. */
export function createCopyFinder(parts: readonly string[], spared: string): (text: string) => Span[] {
  const values = listValues(parts).filter((value) => !spared.includes(value));
  // One scan for their beginnings then rules out most texts.
  const beginnings = values.length > manyValues ? new RegExp(values.map(toBeginning).join('|'), 's') : undefined;
  return (text) => {
    const bare = values.length > 0 && text.length >= minimumLength ? unquote(text) : '';
    return bare === '' || beginnings?.test(bare) === false ? [] : findCopies(text, bare, values);
  };
}

function listValues(parts: readonly string[]): string[] {
  const values = new Set<string>();
  for (let index = 0; index < parts.length && values.size < maximumValues; index++) {
    const value = unquote(parts[index]!);
    if (value.length >= minimumLength) {
      values.add(value);
    }
  }

  return [...values];
}

function toBeginning(value: string): string {
  return value.slice(0, minimumLength).replaceAll(/[^\w-]/g, '.');
}

function findCopies(text: string, bare: string, values: readonly string[]): Span[] {
  const spans: Span[] = [];
  for (const value of values) {
    for (let start = bare.indexOf(value); start !== -1; start = bare.indexOf(value, start + value.length)) {
      spans.push({ start, end: start + value.length });
    }
  }

  if (spans.length === 0 || bare.length === text.length) {
    return spans;
  }

  const offsets = new Uint32Array(bare.length);
  for (let index = 0, kept = 0; index < text.length; index++) {
    const character = text[index];
    if (character !== '"' && character !== "'" && character !== '\\') {
      offsets[kept++] = index;
    }
  }

  return spans.map(({ start, end }) => ({ start: offsets[start]!, end: offsets[end - 1]! + 1 }));
}
