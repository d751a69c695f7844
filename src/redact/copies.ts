import type { Span } from '../shell/types.ts';
import { createSearch } from './search.ts';
import type { Finder, Secret } from './types.ts';

// A shorter value is masked only where it was given, since it would also match parts of ordinary words.
const minimumLength = 6;
const quoting = /["'\\]/g;
const hasQuoting = /["'\\]/;

/** Finds where the values recur in a text, however they are quoted there. */
export function createCopyFinder(values: readonly string[]): Finder {
  const sought = [...new Set(values.map(unquote))].filter((value) => value.length >= minimumLength);
  const shortest = sought.reduce((length, value) => Math.min(length, value.length), Infinity);
  const search = createSearch(sought);
  return (text) => {
    if (text.length < shortest) {
      return [];
    }

    const bare = unquote(text);
    const spans = search(bare);
    return spans.length === 0 || bare.length === text.length ? spans : restoreQuotes(spans, text);
  };
}

/** Text without quotes and backslashes, which is the same however often a shell or JSON has quoted it. */
export function unquote(text: string): string {
  return hasQuoting.test(text) ? text.replaceAll(quoting, '') : text;
}

/** The known stretches of a secret. */
export function knownParts({ word, start, end }: Secret): string[] {
  const value = word.text.slice(start, end);
  if (word.value !== undefined || !/[$`]/.test(value)) {
    return [value];
  }

  const [first = '', ...later] = word.pieces ?? [];
  return end === word.text.length ? [first.slice(start), ...later] : [];
}

function restoreQuotes(spans: readonly Span[], text: string): Span[] {
  const offsets = new Uint32Array(text.length);
  for (let index = 0, kept = 0; index < text.length; index++) {
    const character = text[index];
    if (character !== '"' && character !== "'" && character !== '\\') {
      offsets[kept++] = index;
    }
  }

  return spans.map(({ start, end }) => ({ start: offsets[start]!, end: offsets[end - 1]! + 1 }));
}
