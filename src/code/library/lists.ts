import { GAP } from '../gaps.ts';
import { fork } from '../run/cells.ts';
import { visitSlots } from '../run/loops.ts';
import { getMember } from '../run/members.ts';
import { contains } from '../run/operators.ts';
import { isPython, run } from '../run/state.ts';
import { allValues, argument, first, passing } from '../values/arguments.ts';
import { itemsOf, iterate, textsOf, truthOf } from '../values/convert.ts';
import {
  appendLayouts,
  changeList,
  createList,
  isOpen,
  isPlaced,
  layoutsOf,
  listOf,
  manyOf,
  scrambleList,
  unordered,
  valuesIn,
} from '../values/lists.ts';
import { createThing, getField, setField } from '../values/things.ts';
import type { Atom, CallArguments, List, Slot, Value } from '../values/types.ts';
import { ABSENT, EITHER, gather, is, NONE, only, orElse, present, sole, union, UNKNOWN } from '../values/value.ts';
import type { Table } from './table.ts';
import { joinItems, sliceText } from './texts.ts';

type ListMethod = (list: List, given: CallArguments) => Value;

/** The methods that take a function, which unknown data has too. */
export const VISITING_METHODS: Table<(items: Value, given: CallArguments) => Value> = {
  'map forEach': (items, given) => mapItems(items, callbackIn(given)),
  flatMap: (items, given) => flatten(mapItems(items, callbackIn(given))),
  filter: (items, given) => filterItems(items, callbackIn(given)),
  'some every findIndex findLastIndex': (items, given) => {
    visitAny(items, callbackIn(given));
    return UNKNOWN;
  },
  'find findLast': (items, given) => {
    visitAny(items, callbackIn(given));
    return union(itemsOf(items), ABSENT);
  },
  reduce,
  reduceRight: (items, given) => reduce(manyOf(itemsOf(items)), given),
};

/** The second argument of `map` and its like is the function's `this`. */
function callbackIn(given: CallArguments): Value {
  const receiver = present(argument(given, 1));
  return first(given).map((atom) => (is(atom, 'closure') && receiver.length > 0 ? { receiver, ...atom } : atom));
}

function reduce(items: Value, given: CallArguments): Value {
  const total = createThing('record', [['total', orElse(argument(given, 1), itemsOf(items))]]);
  visitSlots(iterate(items), (value, at) =>
    setField(total, 'total', run.invoke(first(given), passing(getField(total, 'total'), value, at))),
  );
  return getField(total, 'total');
}

export const LIST_METHODS: Table<ListMethod> = {
  'append push': (list, { slots }) => grow(list, (own) => [[...own, ...slots]]),
  add: (list, given) => {
    scrambleList(list, first(given));
    return [list];
  },
  extend: (list, given) => grow(list, (own) => appendLayouts([own], iterate(first(given)))),
  'unshift appendleft': (list, { slots }) => grow(list, (own) => [[...slots, ...own]]),
  insert: (list, given) =>
    grow(list, (own) => {
      const [at, value] = [sole(first(given)), argument(given, 1)];
      const isExact = typeof at === 'number' && !isOpen(at < 0 ? own.slice(at) : own.slice(0, at));
      return [isExact ? own.toSpliced(at, 0, { value }) : unordered(own, value)];
    }),
  pop: (list, given) => take(list, sole(orElse(first(given), [-1]))),
  'shift popleft': (list) => take(list, 0),
  at: (list, given) => getMember([list], first(given), true),
  'copy values': (list) => [createList(layoutsOf(list))],
  slice: (list, given) => sliceOf([list], first(given), argument(given, 1)),
  concat: (list, { slots }) => flatten([createList([[{ value: [list] }, ...slots]])]),
  flat: (list) => flatten([list]),
  entries: (list) => enumerate([list], 0),
  join: (list, given) => gather(textsOf(orElse(first(given), [','])), (separator) => joinItems([list], separator)),
  'includes has': (list, given) => (given.slots.length > 1 ? EITHER : contains([list], first(given))),
  delete: (list) => {
    scrambleList(list);
    return EITHER;
  },
  'index indexOf lastIndexOf count': () => UNKNOWN,
};

/** Any other method may reorder, drop or add items. */
export function changeAnyhow(list: List, given: CallArguments): Value {
  const values = allValues(given);
  visitAny([list], only(values, 'closure'));
  const added = values.filter((atom) => !is(atom, 'closure') && typeof atom !== 'boolean');
  scrambleList(list, unpack(added));
  return [list];
}

/** The value, with each list replaced by its items. */
export function unpack(value: Value): Value {
  return gather(value, (atom) => (is(atom, 'list') ? itemsOf([atom]) : [atom]));
}

function grow(list: List, change: (slots: readonly Slot[]) => Array<readonly Slot[]>): Value {
  changeList(list, change);
  return UNKNOWN;
}

function take(list: List, index: Atom): Value {
  const isNumber = typeof index === 'number';
  const value = getMember([list], isNumber ? [index] : UNKNOWN, true);
  changeList(list, (slots) => [isNumber && isPlaced(slots, index) ? slots.toSpliced(index, 1) : unordered(slots)]);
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
      const isExact = [start, end].every(
        (bound) => bound === undefined || (many === -1 ? Number.isInteger(bound) : bound >= 0 && bound <= many),
      );
      return isPlain && isExact ? slots.slice(start, end) : unordered(slots);
    });
    return [createList(layouts)];
  });
}

export function enumerate(items: Value, start: Atom): Value {
  const layouts = iterate(items).map((slots) =>
    slots.map((slot, at) => {
      const isCounted = typeof start === 'number' && at < 200 && isPlaced(slots, at);
      return { ...slot, value: listOf(isCounted ? [start + at] : UNKNOWN, slot.value) };
    }),
  );
  return [createList(layouts)];
}

export function flatten(lists: Value): Value {
  const layouts = iterate(lists).flatMap((slots) =>
    slots.reduce<Array<readonly Slot[]>>((starts, slot) => appendLayouts(starts, open(slot)), [[]]),
  );
  return [createList(layouts)];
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
    ...iterate(only(value, 'list')),
    ...(plain.length > 0 ? [[{ value: plain, isMany: plain.includes(GAP) }]] : []),
  ];
  return isMany ? [[{ value: gather(inner, valuesIn), isMany }]] : inner;
}
