import type { Span } from '../../shell/types.ts';
import type { Secret } from './collect.ts';

// A shorter value is masked only where it was given, since it would also match parts of ordinary words.
const minimumLength = 6;
// Each value costs a pass over the text.
const maximumValues = 64;
const quoting = /["'\\]/g;

/** Text without quotes and backslashes, which is the same however often a shell or JSON has quoted it. */
export function unquote(text: string): string {
  return text.replaceAll(quoting, '');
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

/** The values that are masked wherever they recur. */
export function listValues(parts: readonly string[]): string[] {
  const values = new Set<string>();
  for (const value of parts.map(unquote)) {
    if (value.length >= minimumLength && values.size < maximumValues) {
      values.add(value);
    }
  }

  return [...values];
}

/** Where these values stand in a text, however they are quoted there. */
export function findCopies(text: string, values: readonly string[]): Span[] {
  const spans: Span[] = [];
  if (text.length < minimumLength) {
    return spans;
  }

  const bare = unquote(text);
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
