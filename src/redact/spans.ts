import type { Span } from '../shell/types.ts';
import { mask } from './names.ts';

/** Replaces each stretch with the mask. Stretches may overlap and come in any order. */
export function maskSpans(text: string, spans: readonly Span[]): string {
  if (spans.length === 0) {
    return text;
  }

  let result = '';
  let position = -1;
  for (const { start, end } of spans.filter((span) => span.end > span.start).toSorted((a, b) => a.start - b.start)) {
    if (start > position) {
      result += text.slice(Math.max(position, 0), start) + mask;
    }

    position = Math.max(position, end);
  }

  return result + text.slice(Math.max(position, 0));
}

/** Every match of a global pattern. `matchAll` first copies the pattern, which costs more than searching a command. */
export function listMatches(text: string, pattern: RegExp): RegExpExecArray[] {
  const matches = [];
  pattern.lastIndex = 0;
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    matches.push(match);
    pattern.lastIndex += Number(match[0] === '');
  }

  return matches;
}

/** Where the first of these groups that took part in a match stands. The pattern needs the `d` flag. */
export function spanOf({ indices }: RegExpExecArray, ...groups: number[]): Span {
  const [start, end] = indices![groups.find((group) => indices![group])!]!;
  return { start, end };
}

export function allOf(text: string): Span {
  return { start: 0, end: text.length };
}
