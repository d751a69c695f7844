// Giving up detail without giving up soundness: what is widened keeps its marks, its origin and its links.
import { LIMITS, spend, spendOnText } from '../limits.ts';
import {
  display,
  type Each,
  type Hole,
  HOLE_START,
  holeAt,
  type HoleOrigin,
  holesIn,
  holeText,
  isKnown,
  ORIGINS,
  soleHole,
} from './holes.ts';
import { uniteMarks } from './marks.ts';
import { findMention } from './mentions.ts';
import { concat, madeFrom, slice, textsOf, type Value } from './value.ts';

// Files may have to be read, while paths are only compared.
const MOST_FILES = 24;
const MOST_PATHS = 256;

/** An unknown value that was made from others. */
export function derive(sources: readonly Value[], typed: string, origin: HoleOrigin = 'trusted', plain = false): Value {
  return madeFrom(sources, holeText({ ...summarize(sources, origin), typed: display(typed), plain }));
}

/** The worst origin, the clearest mention and all the files among some values. */
export function summarize(sources: readonly Value[], least: HoleOrigin = 'trusted'): Hole {
  let origin = least;
  const joined = textsOf(sources).join(' ');
  spendOnText(joined);
  let mention = findMention(joined);
  let files: Hole['files'];
  let secrets: Hole['secrets'];
  let paths: Hole['paths'];
  for (const { text } of sources) {
    for (const hole of holesIn(text)) {
      spend(0.25);
      const inherited = hole.origin === 'glob' ? 'opaque' : hole.origin;
      origin = ORIGINS.indexOf(inherited) > ORIGINS.indexOf(origin) ? inherited : origin;
      mention = mention?.call ? mention : (hole.mention ?? mention);
      files = unite(files, hole.files);
      secrets = unite(secrets, hole.secrets);
      paths = unite(paths, hole.paths, MOST_PATHS);
    }
  }
  return { typed: '…', origin, mention, files, secrets, paths };
}

function unite(left: readonly string[] | undefined, right: readonly string[] | undefined, most = MOST_FILES) {
  if (!right || left === right || (left && left.length >= most)) {
    return left;
  }
  if (!left) {
    return right;
  }
  spend(right.length + left.length / 8);
  const all = new Set([...left, ...right]);
  return all.size === left.length ? left : [...all].slice(0, most);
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
  // A hole at the end is left to the new one, or a value that grows in a loop would gain a hole in each round.
  while (first.text[length - 2] === HOLE_START) {
    length -= 2;
  }
  // Half a word says little, and would hide a guarded name from the hole.
  const detached = length > 0 && values.every(({ text }) => endsWord(text, length));
  length = detached ? length : first.text.slice(0, length).search(/(?<=^|[\s/=])[^\s/=]*$/);
  const rests = values.map((value) => slice(value, length));
  const marks = values.map((value) => slice(value, 0, length).marks).reduce(uniteMarks);
  const hole = holeText({ ...summarize(rests, 'opaque'), plain: rests.every(isPlain), detached });
  return concat({ text: first.text.slice(0, length), marks }, madeFrom(rests, hole));
}

function endsWord(text: string, index: number): boolean {
  return (
    index === text.length ||
    text[index] === ' ' ||
    (text[index] === HOLE_START && holeAt(text, index).detached === true)
  );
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

/** An unknown value that is each line or word of `source` in turn. It says so, if those can be listed. */
export function eachOf(source: Value, typed: string, part: Omit<Each, 'of'>): Value {
  const hole = soleHole(source.text);
  const each = isKnown(source.text) || hole?.verbatim || hole?.filtered ? { ...part, of: source.text } : undefined;
  return madeFrom([source], holeText({ ...summarize([source], 'opaque'), typed, each }));
}
