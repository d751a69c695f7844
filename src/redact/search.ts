import type { Span } from '../shell/types.ts';
import type { Finder } from './types.ts';

// Up to this many values, a pass over the text for each is quicker than building a tree.
const fewValues = 16;

/** Finds where any of the values stand in a text, in time that is linear in the text and in the values. */
export function createSearch(values: readonly string[]): Finder {
  return values.length > fewValues ? searchTogether(values) : (text) => searchInTurn(values, text);
}

function searchInTurn(values: readonly string[], text: string): Span[] {
  const spans: Span[] = [];
  for (const value of values) {
    for (let start = text.indexOf(value); start !== -1; start = text.indexOf(value, start + value.length)) {
      spans.push({ start, end: start + value.length });
    }
  }

  return spans;
}

// Aho and Corasick's method. A state is a beginning of some value, and state 0 is the empty one.
function searchTogether(values: readonly string[]): Finder {
  const steps = new Map<number, number>();
  // For each state: the longest of its endings that is a state too, and the length of the longest value that it ends in.
  const fallbacks = [0];
  const matches = [0];
  const step = (from: number, code: number): number => {
    let state = from;
    while (state !== 0 && !steps.has(state * 65_536 + code)) {
      state = fallbacks[state]!;
    }

    return steps.get(state * 65_536 + code) ?? 0;
  };

  // The values grow a character at a time, all together, so that every shorter state is complete before it is needed.
  let growing = values.map((value) => ({ value, state: 0 }));
  for (let depth = 0; growing.length > 0; depth++) {
    for (const item of growing) {
      const code = item.value.charCodeAt(depth);
      const key = item.state * 65_536 + code;
      if (!steps.has(key)) {
        const fallback = depth === 0 ? 0 : step(fallbacks[item.state]!, code);
        steps.set(key, fallbacks.push(fallback) - 1);
        matches.push(matches[fallback]!);
      }

      item.state = steps.get(key)!;
      if (item.value.length === depth + 1) {
        matches[item.state] = depth + 1;
      }
    }

    growing = growing.filter(({ value }) => value.length > depth + 1);
  }

  return (text) => {
    const spans: Span[] = [];
    for (let end = 1, state = 0; end <= text.length; end++) {
      state = step(state, text.charCodeAt(end - 1));
      if (matches[state]) {
        spans.push({ start: end - matches[state]!, end });
      }
    }

    return spans;
  };
}
