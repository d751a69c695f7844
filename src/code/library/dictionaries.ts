import { GAP } from '../gaps.ts';
import { contains } from '../run/operators.ts';
import { isPython } from '../run/state.ts';
import { mergeInto, setMember } from '../run/store.ts';
import { argument, first, passing } from '../values/arguments.ts';
import { itemsOf, keysOf, markOf } from '../values/convert.ts';
import { createList, listOf, manyOf } from '../values/lists.ts';
import { createThing, entriesOf, entrySlots, getField, setField } from '../values/things.ts';
import type { CallArguments, Thing, Value } from '../values/types.ts';
import { ABSENT, EITHER, gather, is, NONE, orElse, present, union, UNKNOWN } from '../values/value.ts';
import { visitAny } from './lists.ts';
import type { Table } from './table.ts';

export const RECORD_METHODS: Table<(thing: Thing, given: CallArguments) => Value> = {
  get: lookUp,
  pop: (thing, given) => {
    const value = lookUp(thing, given);
    forgetKeys(thing, first(given));
    return value;
  },
  setdefault: (thing, given) => {
    const value = lookUp(thing, given);
    setMember([thing], first(given), value);
    return value;
  },
  set: (thing, given) => {
    setMember([thing], first(given), argument(given, 1));
    return [thing];
  },
  has: (thing, given) => contains([thing], first(given)),
  'items entries': listPairs,
  keys: (thing) => viewEntries([thing], (key) => [key]),
  values: (thing) => viewEntries([thing], (_, value) => value),
  forEach: (thing, given) => {
    visitAny(manyOf(gather(entriesOf(thing), ([, value]) => value)), first(given));
    return ABSENT;
  },
  copy: (thing) => toRecord(passing([thing])),
  update: (thing, given) => {
    mergeInto(thing, toRecord(given));
    return ABSENT;
  },
  'clear delete': (thing) => {
    forgetKeys(thing, UNKNOWN);
    return EITHER;
  },
  popitem: (thing) => {
    forgetKeys(thing, UNKNOWN);
    return itemsOf(listPairs(thing));
  },
};

function lookUp(thing: Thing, given: CallArguments): Value {
  const fallback = orElse(argument(given, 1, 'default'), isPython() ? [null] : ABSENT);
  return gather(keysOf(first(given)), (key) =>
    orElse(getField(thing, key), union(thing.missing?.(key) ?? NONE, fallback)),
  );
}

/** From now on, these keys may be missing. */
export function forgetKeys(thing: Thing, keys: Value): void {
  const names = keysOf(keys).includes(GAP) ? entriesOf(thing).map(([key]) => key) : keysOf(keys);
  names.filter((name) => name !== GAP).forEach((name) => setField(thing, name, ABSENT, true));
}

/** What `dict(…)` makes of its arguments. */
export function toRecord(given: CallArguments, role: Thing['role'] = 'record'): Value {
  const thing = createThing(role);
  mergeInto(thing, first(given));
  mergeInto(thing, [createThing('record', given.named)]);
  setField(thing, GAP, given.more ?? NONE);
  return [thing];
}

/** A list with one item for each entry. */
export function viewEntries(value: Value, pick: (key: string, field: Value) => Value): Value {
  return gather(present(value), (atom) =>
    is(atom, 'thing') ? [createList([entrySlots(atom, pick)])] : manyOf(pick(markOf([atom]), itemsOf([atom]))),
  );
}

function listPairs(thing: Thing): Value {
  return viewEntries([thing], (key, value) => listOf([key], value));
}
