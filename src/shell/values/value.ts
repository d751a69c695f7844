import { checkSize, spend, spendOnText } from '../limits.ts';
import type { Word } from '../types.ts';
import { display, type Hole, HOLE, HOLE_START, holeAt, holesIn, holeText, isKnown } from './holes.ts';
import { appendMarks, blurMarks, type Mark, mergeSpans, NO_MARKS, sliceMarks } from './marks.ts';

/** One possible string, perhaps with holes. */
export type Value = {
  text: string;
  marks: readonly Mark[];
  /** As an item of a list, it stands for any number of items. */
  splits?: boolean;
  /** The items that it stands for, when only their order is unknown. */
  members?: readonly Value[];
  /** The whole word that it was expanded from, quotes included. */
  place?: readonly Mark[];
};

export const EMPTY: Value = literal('');
export const NEWLINE: Value = literal('\n');

export const UNKNOWN_WORD: Word = { value: undefined, text: '…', pieces: ['', ''], spans: [] };

export function literal(text: string): Value {
  return { text, marks: NO_MARKS };
}

export function unknown(hole: Hole): Value {
  return literal(holeText(hole));
}

/** Text of which nothing is known. */
export function anyText(): Value {
  return unknown({ typed: '…', origin: 'opaque' });
}

export function unknownNumber(typed: string): Value {
  return unknown({ typed: display(typed), origin: 'trusted', plain: true });
}

/** A new text that was computed from other values. */
export function madeFrom(sources: readonly Value[], text: string): Value {
  checkSize(text.length);
  spend(sources.length / 4);
  spendOnText(text);
  const marks: Mark[] = [];
  for (const source of sources) {
    marks.push(...source.marks);
  }
  return { text, marks: blurMarks(marks, text.length) };
}

export function concat(left: Value, right: Value): Value {
  if (left.text === '') {
    return { text: right.text, marks: right.marks };
  }
  checkSize(left.text.length + right.text.length);
  return { text: left.text + right.text, marks: appendMarks(left.marks, right.marks, left.text.length) };
}

export function concatAll(...values: Value[]): Value {
  return values.reduce((left, right) => concat(left, right));
}

export function textsOf(values: ReadonlyArray<{ text: string }>): string[] {
  return values.map(({ text }) => text);
}

export function joinValues(values: readonly Value[], separator: string): Value {
  let joined = EMPTY;
  for (const [index, value] of values.entries()) {
    joined = concat(index === 0 ? joined : concat(joined, literal(separator)), asText(value));
  }
  return joined;
}

/** A value that stands for any number of items, as one string: it may then be empty, or hold spaces. */
export function asText(value: Value): Value {
  if (!value.splits) {
    return value;
  }
  return { text: value.text.replace(HOLE, (hole) => holeText({ ...holeAt(hole), plain: false })), marks: value.marks };
}

export function slice({ text, marks }: Value, from: number, to = text.length): Value {
  return { text: text.slice(from, to), marks: sliceMarks(marks, from, to) };
}

export function splitValue(value: Value, separator: string): Value[] {
  let from = 0;
  return value.text.split(separator).map(({ length }) => {
    spend(1);
    from += length + separator.length;
    return slice(value, from - length - separator.length, from - separator.length);
  });
}

/** Replaces each match of a global pattern, and keeps the marks of the rest exact. */
export function replaceIn(
  value: Value,
  pattern: RegExp,
  replace: (match: string, index: number) => Value | undefined,
): Value {
  let result = EMPTY;
  let from = 0;
  for (const { 0: match, index } of value.text.matchAll(pattern)) {
    spend(1);
    const replacement = replace(match, index);
    if (replacement) {
      result = concat(concat(result, slice(value, from, index)), replacement);
      from = index + match.length;
    }
  }
  return from === 0 ? value : concat(result, slice(value, from));
}

export function toWord({ text, marks, place, splits }: Value): Word {
  const spans = mergeSpans(place ? [...place, ...marks] : marks);
  spend(spans.length / 2);
  spendOnText(text);
  if (isKnown(text)) {
    return { value: text, text, spans };
  }
  spend(text.length / 8);
  const word: Word = { value: undefined, text: display(text), pieces: knownPieces(text), spans };
  if (splits) {
    word.splits = true;
  }
  for (const { paths } of holesIn(text)) {
    if (paths) {
      word.paths = [...(word.paths ?? []), ...paths];
    }
  }
  return word;
}

// The space beside an unknown stretch goes when that vanishes from a list, so it does not count as known.
function knownPieces(text: string): string[] {
  const parts = text.split(HOLE_START);
  const pieces = [parts[0]!.trimEnd()];
  for (let index = 1; index < parts.length - 1; index++) {
    const piece = parts[index]!.slice(1).trim();
    if (piece !== '') {
      pieces.push(piece);
    }
  }
  pieces.push(parts.at(-1)!.slice(1).trimStart());
  return pieces;
}
