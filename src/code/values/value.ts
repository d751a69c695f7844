import { GAP, GAPS, isGap, isKnown, standIn } from '../gaps.ts';
import { spend } from '../run/state.ts';
import type { CallArguments, Atom, Shape, Slot, Value } from './types.ts';

export const NONE: Value = [];
export const UNKNOWN: Value = [GAP];
export const ABSENT: Value = [undefined];
export const EITHER: Value = [true, false];

const MOST_SHAPES = 12;
const MOST_PHRASES = 48;
const MOST_NAMES = 300;

export function union(first: Value, second: Value): Value {
  if (first === second || second.length === 0) {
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
  return items.length === 1 ? give(items[0]!) : thin([...new Set(items.flatMap((item) => give(item)))]);
}

/** Keeps a value small. What is dropped becomes unknown, and the first words of commands stay longest. */
function thin(value: Value): Value {
  if (value.length <= MOST_SHAPES) {
    return value;
  }
  spend(value.length / 2);
  if (is(value[0], 'shape')) {
    return mergeRuns(
      (value as Shape[]).map(({ slots }) => slots),
      MOST_SHAPES / 2,
      slotKey,
    ).map(([start, rests]) =>
      toShape(rests.length === 0 ? start : [...start, { value: gather(rests, (slot) => slot.value), isMany: true }]),
    );
  }
  const texts = value.length > MOST_PHRASES ? value.filter((atom) => typeof atom === 'string') : [];
  if (texts.length <= MOST_NAMES && texts.filter((text) => text.includes(' ')).length <= MOST_PHRASES) {
    return value.length > 2 * MOST_NAMES ? [...value.filter((atom) => typeof atom !== 'number'), GAP] : value;
  }
  const merged = mergeRuns(
    texts.map((text) => text.split(/(?= )/, 40).map((word, index) => (index === 39 ? standIn([text]) : word))),
    MOST_PHRASES / 4,
    String,
  );
  return [
    ...value.filter((atom) => typeof atom !== 'string'),
    ...merged.map(
      ([start, rests]) => start.join('') + (rests.length === 0 ? '' : (start.length > 0 ? ' ' : '') + standIn(rests)),
    ),
  ];
}

/** Groups runs by as long a start as `limit` groups allow. Gives each start, with the parts that followed it. */
function mergeRuns<Part>(runs: ReadonlyArray<readonly Part[]>, limit: number, key: (part: Part) => unknown) {
  const merged: Array<[readonly Part[], Part[]]> = [];
  const waiting = [{ runs, length: 0 }];
  for (const [index, group] of waiting.entries()) {
    const next = new Map<unknown, Array<readonly Part[]>>();
    for (const run of group.runs) {
      const name = group.length < run.length ? key(run[group.length]!) : undefined;
      next
        .set(name, next.get(name) ?? [])
        .get(name)!
        .push(run);
    }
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

/** The value, with `fallback` where it is missing. */
export function orElse(value: Value, fallback: Value): Value {
  return value.includes(undefined)
    ? union(
        value.filter((atom) => atom !== undefined),
        fallback,
      )
    : value;
}

/** The one known text, number or boolean that it is, if it is just one. */
export function sole(value: Value): string | number | boolean | undefined {
  const [atom] = value;
  const isPlain = value.length === 1 && typeof atom !== 'object' && (typeof atom !== 'string' || isKnown(atom));
  return isPlain ? atom : undefined;
}

export function joinTexts(left: string, right: string): string {
  // Texts that double in a loop must not fill the memory.
  if (left.length + right.length > 100_000) {
    return left.slice(0, 50_000) + standIn([left, right]);
  }
  return right[0] === GAP && left.at(-1)?.match(GAPS) ? left + right.slice(1) : left + right;
}

/** An argument by its position or its name. */
export function argument({ slots, named, more }: CallArguments, index: number, ...names: string[]): Value {
  const name = named && names.find((each) => named.has(each));
  const byName = name === undefined ? (more ? union(more, ABSENT) : ABSENT) : named!.get(name)!;
  const byPosition = index < 0 ? ABSENT : slotAt(slots, index);
  return byPosition === ABSENT ? byName : orElse(byPosition, byName);
}

export function slotAt(slots: readonly Slot[], index: number): Value {
  for (let at = 0; at <= index && at < slots.length; at++) {
    if (slots[at]!.isMany) {
      return union(
        gather(slots.slice(at), ({ value }) => value),
        ABSENT,
      );
    }
  }
  return slots[index]?.value ?? ABSENT;
}

export function passing(...values: Value[]): CallArguments {
  return { slots: values.map((value) => ({ value })) };
}

export const ANY_ARGUMENTS: CallArguments = { slots: [{ value: UNKNOWN, isMany: true }], more: UNKNOWN };

export function allValues({ slots, named, more = NONE }: CallArguments): Value {
  return [...slots.flatMap(({ value }) => value), ...[...(named?.values() ?? [])].flat(), ...more];
}
