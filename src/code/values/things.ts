import { GAP, isKnown, mayEqual } from '../gaps.ts';
import { createCell, read, write } from '../run/cells.ts';
import { spend } from '../run/state.ts';
import type { Atom, Cell, Slot, Thing, Value } from './types.ts';
import { ABSENT, defined, gather, is, isMissing, NONE, union } from './value.ts';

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

/** A thing whose fields come from a function. */
export function createComputed(role: Thing['role'], missing: (key: string) => Value): Value {
  return [{ ...createThing(role), missing }];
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
    if (!isMissing(value)) {
      entries.push([key, union(value, other)]);
    }
  }
  return other.length > 0 ? [...entries, [GAP, other]] : entries;
}

/** One slot for each entry. An entry that may be missing stands for any number. */
export function entrySlots(thing: Thing, pick: (key: string, value: Value) => Value): Slot[] {
  const slots = entriesOf(thing).map(([key, value]) => ({
    value: pick(key, defined(value)),
    isMany: key === GAP || value.includes(undefined),
  }));
  return thing.missing ? [...slots, { value: pick(GAP, thing.missing(GAP)), isMany: true }] : slots;
}

/** The values of all its fields. */
export function fieldValues(thing: Thing): Value {
  return entriesOf(thing).flatMap(([, value]) => value);
}

export function isDictionary(atom: Atom): atom is Thing & { role: 'record' | 'map' } {
  return is(atom, 'thing') && (atom.role === 'record' || atom.role === 'map');
}

/** The classes of instances, or the bases of classes. */
export function parentsOf(value: Value): Value {
  return gather(value, (atom) => (is(atom, 'thing') ? atom.parents : NONE));
}
