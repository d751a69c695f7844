import { createCell, read, write } from '../run/cells.ts';
import { spend } from '../run/state.ts';
import type { List, Shape, Slot, Value } from './types.ts';
import { ABSENT, gather, NONE, toShape, union, UNKNOWN } from './value.ts';

const MOST_SLOTS = 200;
const MOST_LITERAL_SLOTS = 5000;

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
  return (read(cell) as Shape[]).map(({ slots }) => {
    spend(slots.length / 8);
    return slots;
  });
}

export function changeList(list: List, change: (slots: readonly Slot[]) => Array<readonly Slot[]>): void {
  const layouts = layoutsOf(list).flatMap(change);
  write(
    list.cell,
    gather(layouts, (slots) => [toShape(shorten(slots))]),
  );
}

function shorten(slots: readonly Slot[]): readonly Slot[] {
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

/** Every layout that is one of `starts` followed by one of `ends`. */
export function appendLayouts(
  starts: ReadonlyArray<readonly Slot[]>,
  ends: ReadonlyArray<readonly Slot[]>,
): Array<readonly Slot[]> {
  ends.forEach((end) => spend((starts.length * end.length) / 8));
  const layouts = starts.flatMap((start) => ends.map((end) => [...start, ...end]));
  if (layouts.length === 1) {
    return layouts.map((slots) => (slots.length > MOST_LITERAL_SLOTS ? shorten(slots) : slots));
  }
  // Gathering merges them when they are too many.
  return (gather(layouts, (slots) => [toShape(slots)]) as Shape[]).map(({ slots }) => slots);
}

export function slotAt(slots: readonly Slot[], index: number): Value {
  for (let at = 0; at <= index && at < slots.length; at++) {
    if (slots[at]!.isMany) {
      return union(valuesIn(slots.slice(at)), ABSENT);
    }
  }
  return slots[index]?.value ?? ABSENT;
}

/** Whether the number of items is unknown. */
export function isOpen(slots: readonly Slot[]): boolean {
  return slots.some(({ isMany }) => isMany);
}

/** Whether it is known which item has this index. A negative one counts from the end. */
export function isPlaced(slots: readonly Slot[], index: number): boolean {
  return !isOpen(index < 0 ? slots.slice(index) : slots.slice(0, index + 1));
}

/** A layout of the same items, and perhaps more, in any order and number. */
export function unordered(slots: readonly Slot[], added = NONE): Slot[] {
  return [{ value: union(valuesIn(slots), added), isMany: true }];
}

export function lengthOf(layouts: ReadonlyArray<readonly Slot[]>): Value {
  return gather(layouts, (slots) => (isOpen(slots) ? UNKNOWN : [slots.length]));
}
