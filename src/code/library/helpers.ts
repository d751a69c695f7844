// What the lowering leaves to calls, and the functions that both languages have under different names.
import { read } from '../run/cells.ts';
import { recordObstacle } from '../run/deeds.ts';
import { jump } from '../run/flow.ts';
import { getNamed, inherits } from '../run/members.ts';
import { findCell, moduleScope } from '../run/scopes.ts';
import { frame, isPython, run } from '../run/state.ts';
import { mergeInto } from '../run/store.ts';
import { allValues, ANY_ARGUMENTS, argument, first } from '../values/arguments.ts';
import { contentsOf, fromTruth, itemsOf, iterate, markOf, textsOf, truthOf } from '../values/convert.ts';
import { appendLayouts, changeList, createList, manyOf, scrambleList } from '../values/lists.ts';
import { createThing, fieldCell, parentsOf } from '../values/things.ts';
import type { Atom, Closure, Slot, Thing, Value } from '../values/types.ts';
import { ABSENT, gather, is, NONE, only, orElse, present, union, UNKNOWN } from '../values/value.ts';
import { decorate, settle } from './callbacks.ts';
import { forgetKeys, toRecord, viewEntries } from './dictionaries.ts';
import { handOver } from './hand-over.ts';
import { flatten, sliceOf } from './lists.ts';
import { createPattern } from './patterns.ts';
import type { Builtin, Table } from './table.ts';

export const HELPERS: Table<Builtin> = {
  '%unknown': (given) => [markOf(allValues(given))],
  '%orNothing': (given) => (first(given).length > 0 ? first(given) : ABSENT),
  '%list list tuple': (given) => [createList(iterate(first(given)))],
  '%set set frozenset Set reversed iter': (given) => manyOf(itemsOf(first(given))),
  '%record dict collections.OrderedDict Object.fromEntries': (given) => toRecord(given),
  '%rest': (given) => {
    const rest = toRecord(given);
    forgetKeys(rest[0] as Thing, UNKNOWN);
    return rest;
  },
  '%keys Object.keys': (given) => viewEntries(first(given), (key) => [key]),
  '%slice': (given) => sliceOf(first(given), argument(given, 1), argument(given, 2), argument(given, 3)),
  '%pattern RegExp': (given) => createPattern(first(given), orElse(argument(given, 1), [''])),
  '%part': (given) => listParts(first(given), 3),
  '%scramble': (given) => {
    only(first(given), 'list').forEach((list) => scrambleList(list, itemsOf(present(argument(given, 1)))));
    only(first(given), 'thing').forEach((thing) => forgetKeys(thing, UNKNOWN));
    return UNKNOWN;
  },
  '%merge Object.assign': (given) => {
    const targets = first(given);
    for (const target of targets) {
      for (const { value } of given.slots.slice(1)) {
        if (is(target, 'thing')) {
          mergeInto(target, value, targets.length > 1);
        } else {
          handOver([target, ...value]);
        }
      }
    }
    return targets;
  },
  '%yield': (given) => yieldAll([[{ value: first(given) }]]),
  '%yieldEach': (given) => yieldAll(iterate(first(given))),
  '%getter property functools.cached_property': (given) => withRole(first(given), 'getter'),
  staticmethod: (given) => withRole(first(given), 'static'),
  classmethod: (given) => withRole(first(given), 'class'),
  '%super super': findSuper,
  '%decorate': decorate,
  '%enter': (given) => gather(first(given), enter),
  '%then': (given) => {
    const [value, next] = [first(given), argument(given, 1)];
    return union(present(next).length > 0 ? settle(next, value) : value, settle(argument(given, 2), UNKNOWN));
  },
  '%global': (given) => {
    const { scope } = frame();
    const [name] = textsOf(first(given));
    scope.cells.set(name!, fieldCell({ ...createThing('module'), fields: moduleScope(scope).cells }, name!));
    return NONE;
  },
  'bool Boolean': (given) => fromTruth(truthOf(first(given))),
  'str String': (given) => textsOf(first(given)),
  'exit quit sys.exit os._exit process.exit': () => jump(),
  'eval exec Function vm.{runInThisContext,runInNewContext,runInContext,Script}': (given) => {
    recordObstacle('evaluated');
    return [markOf(allValues(given))];
  },
  'itertools.chain': ({ slots }) =>
    flatten([createList([slots.map((slot) => ({ ...slot, value: [createList(iterate(slot.value))] }))])]),
};

function yieldAll(layouts: ReadonlyArray<readonly Slot[]>): Value {
  const { yields } = frame();
  if (yields) {
    changeList(yields, (slots) => appendLayouts([slots], layouts));
  }
  return UNKNOWN;
}

function withRole(value: Value, role: Closure['role']): Value {
  return value.map((atom) => (is(atom, 'closure') ? { ...atom, role } : atom));
}

/** All that a pattern of `match` may capture from a value. */
function listParts(value: Value, depth: number): Value {
  const inner = gather(value, contentsOf);
  return union(value, depth === 0 || inner.length === 0 ? inner : listParts(inner, depth - 1));
}

function findSuper(): Value {
  const { scope, given } = frame();
  const variable = (name: string) => (findCell(name, scope) ? read(findCell(name, scope)!) : UNKNOWN);
  const receiver = isPython() ? argument(given ?? ANY_ARGUMENTS, 0) : variable('this');
  const own = variable('%class');
  // With several bases, the next class in line may be a sibling.
  const siblings = parentsOf(parentsOf(receiver)).filter(
    (base, _, all) => all.length > 1 && all.indexOf(base) > all.indexOf(own[0]) && all.includes(own[0]),
  );
  return [{ ...createThing('super', [], union(parentsOf(own), siblings)), receiver }];
}

/** What `with` gives for a context manager. One that is written as a generator is the list of what it yields. */
function enter(manager: Atom): Value {
  if (is(manager, 'list')) {
    return itemsOf([manager]);
  }
  const name = ['__enter__', '__aenter__'].find((each) => is(manager, 'thing') && inherits(manager, each));
  return name ? run.invoke(getNamed([manager], name), { slots: [], isAwaited: true }) : [manager];
}
