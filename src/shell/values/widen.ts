// Giving up detail without giving up soundness: what is widened keeps its marks, its origin and its links.
import { LIMITS, spend } from '../limits.ts';
import { display, HOLE_START, holesIn, holeText, ORIGINS } from './holes.ts';
import type { Hole, Origin } from './holes.ts';
import { uniteMarks } from './marks.ts';
import { findMention } from './mentions.ts';
import { concat, madeFrom, slice } from './value.ts';
import type { Value } from './value.ts';

/** An unknown value that was made from others. */
export function derive(sources: readonly Value[], typed: string, origin: Origin = 'trusted', plain = false): Value {
  return madeFrom(sources, holeText({ ...summarize(sources, origin), typed: display(typed), plain }));
}

/** The worst origin, the clearest mention and all the files among some values. */
export function summarize(sources: readonly Value[], least: Origin = 'trusted'): Hole {
  let origin = least;
  let mention = findMention(sources.map(({ text }) => text).join(' '));
  let files: Set<string> | undefined;
  for (const { text } of sources) {
    for (const hole of holesIn(text)) {
      spend(0.25 + (hole.files?.length ?? 0));
      const inherited = hole.origin === 'glob' ? 'opaque' : hole.origin;
      origin = ORIGINS.indexOf(inherited) > ORIGINS.indexOf(origin) ? inherited : origin;
      mention = mention?.call ? mention : (hole.mention ?? mention);
      for (const file of hole.files ?? []) {
        (files ??= new Set()).add(file);
      }
    }
  }
  return { typed: '…', origin, mention, files: files && [...files] };
}

/** One value that covers all of these: their common start, then a hole. */
export function widen(values: readonly Value[]): Value {
  const first = values[0]!;
  let length = first.text.length;
  for (const { text } of values) {
    let index = 0;
    while (index < length && text[index] === first.text[index]) {
      index++;
    }
    spend(1 + index / 64);
    length = first.text[index - 1] === HOLE_START ? index - 1 : index;
  }
  // Half a word says little, and would hide a guarded name from the hole.
  while (length > 0 && !/[\s/]/.test(first.text[length - 1]!)) {
    length--;
  }
  const rests = values.map((value) => slice(value, length));
  const marks = values.map((value) => slice(value, 0, length).marks).reduce(uniteMarks);
  return concat({ text: first.text.slice(0, length), marks }, derive(rests, '…', 'opaque', rests.every(isPlain)));
}

export function asOne(values: readonly Value[]): Value {
  return values.length === 1 ? values[0]! : widen(values);
}

/** One list that covers all of these. */
export function widenLists(lists: ReadonlyArray<readonly Value[]>): Value[] {
  const first = lists[0]!;
  const aligned = lists.every((list) => list.length === first.length && !list.some((item) => item.splits));
  const widened: Value[] = [];
  for (const [index, { text, splits }] of first.entries()) {
    spend(lists.length);
    if (lists.every((list) => list[index]?.text === text && list[index].splits === splits) && !splits) {
      widened.push({ text, marks: lists.map((list) => list[index]!.marks).reduce(uniteMarks) });
    } else if (aligned) {
      widened.push(widen(lists.map((list) => list[index]!)));
    } else {
      break;
    }
  }
  return aligned ? widened : [...widened, anyNumberOf(lists.flatMap((list) => list.slice(widened.length)))];
}

export function anyNumberOf(items: readonly Value[]): Value {
  return { ...derive(items, '…', 'opaque', items.length > 0 && items.every(isPlain)), splits: true };
}

export function limitChoices(values: Value[]): Value[] {
  return values.length > LIMITS.choices ? [widen(values)] : values;
}

function isPlain({ text }: Value): boolean {
  return text !== '' && !/[\s*?[;|&]/.test(text) && holesIn(text).every((hole) => hole.plain);
}
