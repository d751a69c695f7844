import { groupBy } from '../../text/group.ts';
import { GAP, isGap, isKnown, standIn } from '../gaps.ts';
import { spend } from '../run/state.ts';
import type { Atom, Shape, Slot, Value } from './types.ts';

/** No value at all, as of a call that never returns. */
export const NONE: Value = [];
export const UNKNOWN: Value = [GAP];
/** JavaScript's `undefined`, and in both languages a missing field or argument. */
export const ABSENT: Value = [undefined];
export const EITHER: Value = [true, false];

const MOST_SHAPES = 12;
const MOST_PHRASES = 48;
const MOST_NAMES = 300;
const MOST_WORDS = 40;

export function union(first: Value, second: Value): Value {
  if (first === second || second.length === 0 || (second.length === 1 && first.includes(second[0]))) {
    return first;
  }
  if (first.length === 0) {
    return second;
  }
  spend((first.length + second.length) / 8);
  const all = [...new Set([...first, ...second])];
  return all.length === first.length ? first : thin(all);
}

/** All that the items may give. */
export function gather<Item>(items: readonly Item[], give: (item: Item) => Value): Value {
  if (items.length === 1) {
    return give(items[0]!);
  }
  const all = new Set<Atom>();
  for (const item of items) {
    for (const atom of give(item)) {
      all.add(atom);
    }
  }
  return thin([...all]);
}

/** Keeps a value small. What is dropped becomes unknown, and the first words of commands stay longest. */
function thin(value: Value): Value {
  if (value.length <= MOST_SHAPES) {
    return value;
  }
  spend(value.length / 2);
  if (is(value[0], 'shape')) {
    return mergeShapes(value as Shape[]);
  }
  const texts = value.length > MOST_PHRASES ? value.filter((atom) => typeof atom === 'string') : [];
  if (texts.length > MOST_NAMES || texts.filter((text) => text.includes(' ')).length > MOST_PHRASES) {
    return [...value.filter((atom) => typeof atom !== 'string'), ...mergeTexts(texts)];
  }
  return value.length > 2 * MOST_NAMES ? [...value.filter((atom) => typeof atom !== 'number'), GAP] : value;
}

function mergeShapes(shapes: readonly Shape[]): Value {
  const layouts = shapes.map(({ slots }) => slots);
  return mergeRuns(layouts, MOST_SHAPES / 2, slotKey).map(([start, rests]) =>
    toShape(rests.length === 0 ? start : [...start, { value: gather(rests, (slot) => slot.value), isMany: true }]),
  );
}

function mergeTexts(texts: readonly string[]): Value {
  const phrases = texts.map((text) =>
    text.split(/(?= )/, MOST_WORDS).map((word, index) => (index === MOST_WORDS - 1 ? standIn([text]) : word)),
  );
  return mergeRuns(phrases, MOST_PHRASES / 4, String).map(([start, rests]) =>
    rests.length === 0 ? start.join('') : start.join('') + (start.length > 0 ? ' ' : '') + standIn(rests),
  );
}

/** Groups runs by as long a start as `limit` groups allow. Gives each start, with the parts that followed it. */
function mergeRuns<Part>(runs: ReadonlyArray<readonly Part[]>, limit: number, key: (part: Part) => unknown) {
  const merged: Array<[readonly Part[], Part[]]> = [];
  const waiting = [{ runs, length: 0 }];
  for (const [index, group] of waiting.entries()) {
    const next = groupBy(group.runs, (run) => (group.length < run.length ? key(run[group.length]!) : undefined));
    spend(group.runs.length / 4);
    const count = merged.length + waiting.length - index - 1 + next.size;
    if (group.runs.length === 1) {
      merged.push([group.runs[0]!, []]);
    } else if (count > limit || (next.size === 1 && next.has(undefined))) {
      merged.push([group.runs[0]!.slice(0, group.length), group.runs.flatMap((run) => run.slice(group.length))]);
    } else {
      next.forEach((each) => waiting.push({ runs: each, length: group.length + 1 }));
    }
  }
  return merged;
}

export function slotKey({ value, isMany }: Slot): unknown {
  return value.length === 1 && !isMany && value[0] !== undefined ? value[0] : value;
}

export function toShape(slots: readonly Slot[]): Shape {
  return { kind: 'shape', slots };
}

type Kinded = Extract<Atom, { kind: string }>;

export function is<Kind extends Kinded['kind']>(atom: Atom, kind: Kind): atom is Extract<Kinded, { kind: Kind }> {
  return typeof atom === 'object' && atom?.kind === kind;
}

/** The atoms of one kind. */
export function only<Kind extends Kinded['kind']>(value: Value, kind: Kind): Array<Extract<Kinded, { kind: Kind }>> {
  return value.filter((atom) => is(atom, kind));
}

export function isObject(atom: Atom): atom is Kinded {
  return typeof atom === 'object' && atom !== null;
}

export function isNothing(atom: Atom): atom is null | undefined {
  return atom === null || atom === undefined;
}

/** Whether even its type is unknown. */
export function isUnknown(atom: Atom): boolean {
  return typeof atom === 'string' ? isGap(atom) : is(atom, 'outside');
}

/** The value without `None` and `undefined`, which fail where a text, a list or a function is needed. */
export function present(value: Value): Value {
  return value.some(isNothing) ? value.filter((atom) => !isNothing(atom)) : value;
}

/** The value without `undefined`, which marks a field or an argument that may be missing. */
export function defined(value: Value): Value {
  return value.filter((atom) => atom !== undefined);
}

export function isMissing(value: Value): boolean {
  return value.every((atom) => atom === undefined);
}

/** The value, with `fallback` where it is missing. */
export function orElse(value: Value, fallback: Value): Value {
  return value.includes(undefined) ? union(defined(value), fallback) : value;
}

export function orUnknown(value: Value): Value {
  return value.length > 0 ? value : UNKNOWN;
}

/** The one known text, number or boolean that it is, if it is just one. */
export function sole(value: Value): string | number | boolean | undefined {
  const [atom] = value;
  const isPlain = value.length === 1 && typeof atom !== 'object' && (typeof atom !== 'string' || isKnown(atom));
  return isPlain ? atom : undefined;
}
