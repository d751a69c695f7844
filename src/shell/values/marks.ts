import { spend } from '../limits.ts';
import type { Span } from '../types.ts';

/** Says that characters `from` to `to` of a value came from `start` to `end` of the command; one for one if `exact`. */
export type Mark = Span & { from: number; to: number; exact: boolean };

export const NO_MARKS: readonly Mark[] = [];
const MOST_MARKS = 64;

export function sliceMarks(marks: readonly Mark[], from: number, to: number): readonly Mark[] {
  // The usual case is a stretch of the command itself.
  const only = marks[0];
  if (marks.length === 1 && only!.exact && only!.from <= from && from < to && to <= only!.to) {
    const start = only!.start + from - only!.from;
    return [{ start, end: start + to - from, from: 0, to: to - from, exact: true }];
  }
  const sliced: Mark[] = [];
  for (const mark of marks) {
    const first = Math.max(mark.from, from);
    const last = Math.min(mark.to, to);
    if (first < last) {
      const start = mark.exact ? mark.start + first - mark.from : mark.start;
      const end = mark.exact ? start + last - first : mark.end;
      sliced.push({ start, end, from: first - from, to: last - from, exact: mark.exact });
    }
  }
  spend(marks.length / 32 + sliced.length / 2);
  return sliced;
}

export function appendMarks(left: readonly Mark[], right: readonly Mark[], offset: number): readonly Mark[] {
  if (right.length === 0) {
    return left;
  }
  spend(left.length / 8 + right.length);
  const moved = right.map(({ start, end, from, to, exact }) => ({
    start,
    end,
    from: from + offset,
    to: to + offset,
    exact,
  }));
  return thin(left.concat(moved));
}

/** For a value computed from others: any of its `length` characters may come from any of the marked stretches. */
export function blurMarks(marks: readonly Mark[], length: number): readonly Mark[] {
  if (marks.length === 0) {
    return NO_MARKS;
  }
  spend(marks.length / 2);
  return thin(mergeSpans(marks).map(({ start, end }) => ({ start, end, from: 0, to: length, exact: false })));
}

/** The marks of one text that was reached in two ways. */
export function uniteMarks(left: readonly Mark[], right: readonly Mark[]): readonly Mark[] {
  if (left === right) {
    return left;
  }
  spend((left.length * right.length) / 64);
  const isNew = (mark: Mark) =>
    !left.some(
      ({ start, end, from, to }) => start === mark.start && end === mark.end && from === mark.from && to === mark.to,
    );
  return appendMarks(left, right.filter(isNew), 0);
}

/** Sorts spans and joins those that touch. */
export function mergeSpans(spans: readonly Span[]): Span[] {
  // Every word keeps its list, and one that is built by `push` has room for 17.
  if (spans.length === 1) {
    return [{ start: spans[0]!.start, end: spans[0]!.end }];
  }
  const merged: Span[] = [];
  let last: Span | undefined;
  for (const { start, end } of spans) {
    if (last && start < last.start) {
      // They are nearly always in order, and sorting even two costs more than all the rest.
      return mergeSpans(spans.toSorted((left, right) => left.start - right.start));
    }
    if (last && start <= last.end) {
      last.end = Math.max(last.end, end);
    } else {
      last = { start, end };
      merged.push(last);
    }
  }
  return merged;
}

// A value that keeps growing would make each step slower. Joining neighbours masks more, never less.
function thin(marks: Mark[]): Mark[] {
  if (marks.length <= MOST_MARKS) {
    return marks;
  }
  const thinned: Mark[] = [];
  for (let index = 0; index < marks.length; index += 2) {
    const left = marks[index]!;
    const right = marks[index + 1] ?? left;
    thinned.push({
      start: Math.min(left.start, right.start),
      end: Math.max(left.end, right.end),
      from: Math.min(left.from, right.from),
      to: Math.max(left.to, right.to),
      exact: false,
    });
  }
  return thin(thinned);
}
