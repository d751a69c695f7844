import { GAP } from '../gaps.ts';
import { fork } from '../run/cells.ts';
import { visitSlots } from '../run/loops.ts';
import { getMember, mergeInto, setMember } from '../run/members.ts';
import { contains } from '../run/operators.ts';
import { isPython, run } from '../run/state.ts';
import {
  changeList,
  createList,
  createThing,
  entriesOf,
  entrySlots,
  getField,
  layoutsOf,
  listOf,
  manyOf,
  scrambleList,
  setField,
  valuesIn,
} from '../values/containers.ts';
import { appendLayouts, itemsOf, iterate, keysOf, textsOf, truthOf } from '../values/convert.ts';
import type { CallArguments, List, Slot, Thing, Value } from '../values/types.ts';
import {
  ABSENT,
  allValues,
  argument,
  EITHER,
  gather,
  is,
  NONE,
  orElse,
  passing,
  present,
  sole,
  union,
  UNKNOWN,
} from '../values/value.ts';
import type { Table } from './table.ts';
import { joinItems, sliceText } from './texts.ts';

export type ListMethod = (list: List, given: CallArguments) => Value;

/** The methods that take a function, which unknown data has too. */
export const VISITING_METHODS: Table<(items: Value, given: CallArguments) => Value> = {
  'map forEach': (items, given) => mapItems(items, argument(given, 0)),
  flatMap: (items, given) => flatten(mapItems(items, argument(given, 0))),
  filter: (items, given) => filterItems(items, argument(given, 0)),
  'some every findIndex': (items, given) => (visitAny(items, argument(given, 0)), UNKNOWN),
  'find findLast': (items, given) => (visitAny(items, argument(given, 0)), union(itemsOf(items), ABSENT)),
  reduce: (items, given) => {
    const total = createThing('record', [['total', orElse(argument(given, 1), itemsOf(items))]]);
    visitSlots(iterate(items), (value, at) =>
      setField(total, 'total', run.invoke(argument(given, 0), passing(getField(total, 'total'), value, at))),
    );
    return getField(total, 'total');
  },
};

export const LIST_METHODS: Table<ListMethod> = {
  'append push': (list, { slots }) => grow(list, (own) => [[...own, ...slots]]),
  add: (list, given) => (scrambleList(list, argument(given, 0)), [list]),
  extend: (list, given) => grow(list, (own) => appendLayouts([own], iterate(argument(given, 0)))),
  'unshift appendleft': (list, { slots }) => grow(list, (own) => [[...slots, ...own]]),
  insert: (list, given) =>
    grow(list, (own) => {
      const [at, value] = [sole(argument(given, 0)), argument(given, 1)];
      const isPlaced =
        typeof at === 'number' && !(at < 0 ? own.slice(at) : own.slice(0, at)).some(({ isMany }) => isMany);
      return [isPlaced ? own.toSpliced(at, 0, { value }) : [{ value: union(valuesIn(own), value), isMany: true }]];
    }),
  pop: (list, given) => take(list, sole(orElse(argument(given, 0), [-1]))),
  'shift popleft': (list) => take(list, 0),
  at: (list, given) => getMember([list], argument(given, 0), true),
  'copy values': (list) => [createList(layoutsOf(list))],
  slice: (list, given) => sliceOf([list], argument(given, 0), argument(given, 1)),
  concat: (list, { slots }) => flatten([createList([[{ value: [list] }, ...slots]])]),
  flat: (list) => flatten([list]),
  entries: (list) => enumerate([list], 0),
  join: (list, given) =>
    gather(textsOf(orElse(argument(given, 0), [','])), (separator) => joinItems([list], separator)),
  'includes has': (list, given) => contains([list], argument(given, 0)),
  'index indexOf count': () => UNKNOWN,
};

/** Any other method may reorder, drop or add items. */
export function changeAnyhow(list: List, given: CallArguments): Value {
  const values = allValues(given);
  visitAny(
    [list],
    values.filter((atom) => is(atom, 'closure')),
  );
  scrambleList(
    list,
    gather(values, (atom) =>
      is(atom, 'closure') || typeof atom === 'boolean' ? NONE : is(atom, 'list') ? itemsOf([atom]) : [atom],
    ),
  );
  return [list];
}

export const RECORD_METHODS: Table<(thing: Thing, given: CallArguments) => Value> = {
  get: (thing, given) => lookUp(thing, given),
  pop: (thing, given) => {
    const value = lookUp(thing, given);
    forgetKeys(thing, argument(given, 0));
    return value;
  },
  setdefault: (thing, given) => {
    const value = lookUp(thing, given);
    setMember([thing], argument(given, 0), value);
    return value;
  },
  set: (thing, given) => (setMember([thing], argument(given, 0), argument(given, 1)), [thing]),
  has: (thing, given) => contains([thing], argument(given, 0)),
  'items entries': (thing) => [createList([entrySlots(thing, (key, value) => listOf([key], value))])],
  keys: (thing) => [createList([entrySlots(thing, (key) => [key])])],
  values: (thing) => [createList([entrySlots(thing, (_, value) => value)])],
  forEach: (thing, given) => (
    visitAny(manyOf(gather(entriesOf(thing), ([, value]) => value)), argument(given, 0)),
    ABSENT
  ),
  copy: (thing) => toRecord(passing([thing])),
  update: (thing, given) => (mergeInto(thing, toRecord(given)), ABSENT),
  'clear delete': (thing) => (forgetKeys(thing, UNKNOWN), EITHER),
  popitem: (thing) => (
    forgetKeys(thing, UNKNOWN),
    itemsOf([createList([entrySlots(thing, (key, value) => listOf([key], value))])])
  ),
};

function lookUp(thing: Thing, given: CallArguments): Value {
  const fallback = orElse(argument(given, 1, 'default'), isPython() ? [null] : ABSENT);
  return gather(keysOf(argument(given, 0)), (key) =>
    orElse(getField(thing, key), union(thing.missing?.(key) ?? NONE, fallback)),
  );
}

export function forgetKeys(thing: Thing, keys: Value): void {
  const names = keysOf(keys).includes(GAP) ? entriesOf(thing).map(([key]) => key) : keysOf(keys);
  names.filter((name) => name !== GAP).forEach((name) => setField(thing, name, ABSENT, true));
}

export function toRecord(given: CallArguments, role: Thing['role'] = 'record'): Value {
  const thing = createThing(role);
  mergeInto(thing, argument(given, 0));
  mergeInto(thing, [createThing('record', given.named)]);
  setField(thing, GAP, given.more ?? NONE);
  return [thing];
}

function grow(list: List, change: (slots: readonly Slot[]) => Array<readonly Slot[]>): Value {
  changeList(list, change);
  return UNKNOWN;
}

function take(list: List, index: unknown): Value {
  const value = getMember([list], typeof index === 'number' ? [index] : UNKNOWN, true);
  const isPlaced = (slots: readonly Slot[]) =>
    typeof index === 'number' &&
    !(index < 0 ? slots.slice(index) : slots.slice(0, index + 1)).some(({ isMany }) => isMany);
  changeList(list, (slots) => [
    isPlaced(slots) ? slots.toSpliced(index as number, 1) : [{ value: valuesIn(slots), isMany: true }],
  ]);
  return value;
}

export function sliceOf(whole: Value, from: Value, to: Value, stride = ABSENT): Value {
  const [start, end] = [from, to].map((bound) =>
    present(bound).length === 0 ? undefined : (sole(bound) ?? Number.NaN),
  ) as number[];
  const isPlain = present(stride).length === 0;
  return gather(present(whole), (atom) => {
    if (!is(atom, 'list')) {
      return typeof atom === 'string' ? sliceText(atom, isPlain ? from : UNKNOWN, to) : manyOf(itemsOf([atom]));
    }
    const layouts = layoutsOf(atom).map((slots) => {
      const many = slots.findIndex(({ isMany }) => isMany);
      const isPlaced = [start, end].every(
        (bound) => bound === undefined || (many === -1 ? Number.isInteger(bound) : bound >= 0 && bound <= many),
      );
      return isPlain && isPlaced ? slots.slice(start, end) : [{ value: valuesIn(slots), isMany: true }];
    });
    return [createList(layouts)];
  });
}

export function enumerate(items: Value, start: unknown): Value {
  const isCounted = (slots: readonly Slot[], at: number) =>
    typeof start === 'number' && !slots.slice(0, at + 1).some(({ isMany }) => isMany);
  return [
    createList(
      iterate(items).map((slots) =>
        slots.map((slot, at) => ({
          ...slot,
          value: listOf(at < 200 && isCounted(slots, at) ? [at + Number(start)] : UNKNOWN, slot.value),
        })),
      ),
    ),
  ];
}

export function flatten(lists: Value): Value {
  return [
    createList(
      iterate(lists).flatMap((slots) =>
        slots.reduce<Array<readonly Slot[]>>((layouts, slot) => appendLayouts(layouts, open(slot)), [[]]),
      ),
    ),
  ];
}

export function mapItems(items: Value, change: Value): Value {
  return collect(items, (value, index, add) =>
    add(run.invoke(change, isPython() ? passing(value) : passing(value, index, items))),
  );
}

export function filterItems(items: Value, test: Value): Value {
  return collect(items, (value, index, add) => {
    const truth = truthOf(
      present(test).length > 0 ? run.invoke(test, isPython() ? passing(value) : passing(value, index, items)) : value,
    );
    return fork([...(truth === false ? [] : [() => add(value)]), ...(truth ? [] : [() => NONE])]);
  });
}

function collect(items: Value, visit: (value: Value, index: Value, add: (value: Value) => Value) => unknown): Value {
  const list = createList([[]]);
  visitSlots(iterate(items), (item, index) =>
    visit(item, index, (value) => grow(list, (own) => [[...own, { value }]])),
  );
  return [list];
}

/** Calls a function for some of the items, in any order. */
export function visitAny(items: Value, visit: Value): void {
  if (present(visit).length > 0) {
    visitSlots([[{ value: itemsOf(items), isMany: true }]], (value) =>
      run.invoke(visit, isPython() ? passing(value) : passing(value, union(value, UNKNOWN))),
    );
  }
}

function open({ value, isMany }: Slot): Array<readonly Slot[]> {
  const plain = value.filter((atom) => !is(atom, 'list'));
  const inner = [
    ...iterate(value.filter((atom) => is(atom, 'list'))),
    ...(plain.length > 0 ? [[{ value: plain, isMany: plain.includes(GAP) }]] : []),
  ];
  return isMany ? [[{ value: gather(inner, valuesIn), isMany }]] : inner;
}
