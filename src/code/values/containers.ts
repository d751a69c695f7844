import { GAP, isKnown, mayEqual } from '../gaps.ts';
import { createCell, read, write } from '../run/cells.ts';
import { spend } from '../run/state.ts';
import type { Cell, List, Shape, Slot, Thing, Value } from './types.ts';
import { ABSENT, gather, NONE, toShape, union } from './value.ts';

const MOST_SLOTS = 200;

// A list starts out with no shape, so that the branches in which it was never made add none.
export function createList(layouts: ReadonlyArray<readonly Slot[]>): List {
  const list: List = { kind: 'list', cell: createCell(NONE) };
  write(
    list.cell,
    gather(layouts, (slots) => [toShape(slots)]),
  );
  return list;
}

export function listOf(...values: Value[]): Value {
  return [createList([values.map((value) => ({ value }))])];
}

/** A list of any length. */
export function manyOf(value: Value): Value {
  return [createList([value.length === 0 ? [] : [{ value, isMany: true }]])];
}

export function layoutsOf({ cell }: List): Array<readonly Slot[]> {
  return (read(cell) as Shape[]).map(({ slots }) => (spend(slots.length / 8), slots));
}

export function changeList(list: List, change: (slots: readonly Slot[]) => Array<readonly Slot[]>): void {
  const layouts = layoutsOf(list).flatMap(change);
  write(
    list.cell,
    gather(layouts, (slots) => [toShape(shorten(slots))]),
  );
}

export function shorten(slots: readonly Slot[]): readonly Slot[] {
  return slots.length <= MOST_SLOTS
    ? slots
    : [...slots.slice(0, 20), { value: valuesIn(slots.slice(20)), isMany: true }];
}

export function valuesIn(slots: readonly Slot[]): Value {
  return gather(slots, ({ value }) => value);
}

/** Forgets the order and the number of a list's items. */
export function scrambleList(list: List, added = NONE): void {
  const value = union(gather(layoutsOf(list), valuesIn), added);
  write(list.cell, [toShape(value.length === 0 ? [] : [{ value, isMany: true }])]);
}

export function createThing(
  role: Thing['role'],
  entries: Iterable<readonly [string, Value]> = [],
  parents = NONE,
): Thing {
  const other = createCell(NONE);
  const fields = new Map<string, Cell>();
  for (const [key, value] of entries) {
    fields.set(key, createCell(value, other.born));
  }
  return { kind: 'thing', role, fields, other, size: createCell([0], other.born), parents };
}

// A field that is only asked for gets a cell too, so that a loop notices when a later round sets it.
export function fieldCell(thing: Thing, key: string): Cell {
  let cell = thing.fields.get(key);
  if (!cell) {
    cell = createCell(thing.role === 'module' ? NONE : ABSENT, thing.other.born);
    thing.fields.set(key, cell);
  }
  return cell;
}

/** A field of the thing itself, with `undefined` if it may be missing. */
export function getField(thing: Thing, key: string): Value {
  if (isKnown(key)) {
    const value = read(fieldCell(thing, key));
    return union(value.length === 0 && thing.role === 'module' ? ABSENT : value, read(thing.other));
  }
  const matches = entriesOf(thing).filter(([name]) => !isKnown(name) || mayEqual(key, name));
  return union(
    gather(matches, ([, value]) => value),
    ABSENT,
  );
}

export function setField(thing: Thing, key: string, value: Value, isWeak = false): void {
  const cell = isKnown(key) ? fieldCell(thing, key) : thing.other;
  if (cell.value === ABSENT) {
    write(thing.size, [thing.fields.size]);
  }
  write(cell, isWeak || cell === thing.other ? union(read(cell), value) : value);
}

/** The fields that it may have. Those of unknown name are under `GAP`. */
export function entriesOf(thing: Thing): Array<[string, Value]> {
  spend(thing.fields.size / 2);
  read(thing.size);
  const other = read(thing.other);
  const entries: Array<[string, Value]> = [];
  for (const [key, cell] of thing.fields) {
    const value = key[0] === '%' ? NONE : read(cell);
    if (value.some((atom) => atom !== undefined)) {
      entries.push([key, union(value, other)]);
    }
  }
  return other.length > 0 ? [...entries, [GAP, other]] : entries;
}

/** One slot for each entry. An entry that may be missing stands for any number. */
export function entrySlots(thing: Thing, pick: (key: string, value: Value) => Value): Slot[] {
  const slots = entriesOf(thing).map(([key, value]) => ({
    value: pick(
      key,
      value.filter((atom) => atom !== undefined),
    ),
    isMany: key === GAP || value.includes(undefined),
  }));
  return thing.missing ? [...slots, { value: pick(GAP, thing.missing(GAP)), isMany: true }] : slots;
}
