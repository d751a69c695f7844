// What the lowering leaves to calls, and the functions that both languages have under different names.
import { isKnown } from '../gaps.ts';
import { callIfUnused, callLater, moduleScope } from '../run/calls.ts';
import { read } from '../run/cells.ts';
import { recordGap } from '../run/deeds.ts';
import { findCell, jump } from '../run/flow.ts';
import { findInherited, getNamed, mergeInto } from '../run/members.ts';
import { frame, isPython, run } from '../run/state.ts';
import {
  changeList,
  createList,
  createThing,
  entriesOf,
  entrySlots,
  fieldCell,
  manyOf,
  scrambleList,
} from '../values/containers.ts';
import { appendLayouts, fromTruth, itemsOf, iterate, markOf, textsOf, truthOf } from '../values/convert.ts';
import type { CallArguments, Closure, Thing, Value } from '../values/types.ts';
import {
  ABSENT,
  allValues,
  ANY_ARGUMENTS,
  argument,
  gather,
  is,
  isNothing,
  NONE,
  orElse,
  passing,
  present,
  union,
  UNKNOWN,
} from '../values/value.ts';
import { flatten, forgetKeys, sliceOf, toRecord } from './collections.ts';
import { createPattern } from './patterns.ts';
import { native } from './table.ts';
import type { Builtin, Table } from './table.ts';

export const first = (given: CallArguments): Value => argument(given, 0);

export const HELPERS: Table<Builtin> = {
  '%unknown': (given) => [markOf(allValues(given))],
  '%orNothing': (given) => (first(given).length > 0 ? first(given) : ABSENT),
  '%list list tuple iter': (given) => [createList(iterate(first(given)))],
  '%set set frozenset Set reversed': (given) => manyOf(itemsOf(first(given))),
  '%record dict collections.OrderedDict Object.fromEntries': (given) => toRecord(given),
  '%rest': (given) => toRecord(given).map((thing) => (forgetKeys(thing as Thing, UNKNOWN), thing)),
  '%keys Object.keys': (given) => viewEntries(first(given), (key) => [key]),
  '%slice': (given) => sliceOf(first(given), argument(given, 1), argument(given, 2), argument(given, 3)),
  '%pattern RegExp': (given) => createPattern(first(given), orElse(argument(given, 1), [''])),
  '%part': (given) => listParts(first(given), 3),
  '%scramble': (given) => {
    first(given).forEach((atom) =>
      is(atom, 'list')
        ? scrambleList(atom, itemsOf(present(argument(given, 1))))
        : is(atom, 'thing') && forgetKeys(atom, UNKNOWN),
    );
    return UNKNOWN;
  },
  '%merge Object.assign': (given) => {
    for (const target of first(given)) {
      given.slots
        .slice(1)
        .forEach(({ value }) =>
          is(target, 'thing')
            ? mergeInto(target, value, first(given).length > 1)
            : run.library.escape([target, ...value]),
        );
    }
    return first(given);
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
    const [value, next, failed] = [0, 1, 2].map((index) => argument(given, index));
    return union(present(next!).length > 0 ? settle(next!, value!) : value!, settle(failed!, UNKNOWN));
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
  'eval exec Function vm.{runInThisContext,runInNewContext,runInContext,Script}': (given) => (
    recordGap('evaluated'),
    [markOf(allValues(given))]
  ),
  'itertools.chain': ({ slots }) =>
    flatten([createList([slots.map((slot) => ({ ...slot, value: [createList(iterate(slot.value))] }))])]),
};

export function viewEntries(value: Value, pick: (key: string, field: Value) => Value): Value {
  return gather(present(value), (atom) =>
    is(atom, 'thing') ? [createList([entrySlots(atom, pick)])] : manyOf(pick(markOf([atom]), itemsOf([atom]))),
  );
}

/** A function with some of its arguments given already. */
export function partial(callee: Value, early: CallArguments): Value {
  return native((late) =>
    run.invoke(callee, {
      ...late,
      slots: [...early.slots, ...late.slots],
      named: new Map([...(early.named ?? []), ...(late.named ?? [])]),
      more: early.more ?? late.more,
    }),
  );
}

/** Calls the argument at `index` later, with the arguments that follow it. */
export function callRest(given: CallArguments, index: number, skipped = 0): Value {
  const passed = { ...given, slots: given.slots.slice(index + 1 + skipped), isAwaited: true, isNew: false };
  return callLater(() => run.invoke(argument(given, index), passed), false);
}

/** Notes a subcommand of a library such as click. It runs at the end, unless the arguments plainly select another. */
export function registerCommand(callback: Value, names: readonly string[]): void {
  names.forEach((name) => run.commands.add(name));
  const words = run.launch.arguments.map(({ text }) => text);
  const isSkipped = () =>
    names.length > 0 &&
    isKnown(names.join('')) &&
    run.commands.has(words[0] ?? '') &&
    !names.some((name) => words.includes(name));
  callIfUnused(callback, ANY_ARGUMENTS, isSkipped);
}

function yieldAll(layouts: Parameters<typeof appendLayouts>[1]): Value {
  const { yields } = frame();
  if (yields) {
    changeList(yields, (slots) => appendLayouts([slots], layouts));
  }
  return UNKNOWN;
}

function withRole(value: Value, role: Closure['role']): Value {
  return value.map((atom) => (is(atom, 'closure') ? { ...atom, role } : atom));
}

function listParts(value: Value, depth: number): Value {
  const inner = gather(value, (atom) =>
    is(atom, 'thing') ? entriesOf(atom).flatMap(([, field]) => field) : is(atom, 'list') ? itemsOf([atom]) : NONE,
  );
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

// A library's decorator is taken to keep the function, and perhaps to call it.
function decorate(given: CallArguments): Value {
  const subject = argument(given, 1);
  return gather(first(given), (decorator) => {
    const isFollowed = is(decorator, 'closure') || is(decorator, 'thing') || is(decorator, 'native');
    if (isFollowed || (is(decorator, 'outside') && run.library.knows(decorator.path))) {
      return run.invoke([decorator], passing(subject));
    }
    const stated = textsOf(itemsOf(present(argument(given, 2))).filter((atom) => typeof atom === 'string'));
    const names = subject.flatMap((atom) =>
      is(atom, 'closure') && given.slots.length > 2
        ? [atom.node.name, atom.node.name.replace(/_(?:command|cmd)$/, '')]
        : [],
    );
    if (
      !is(decorator, 'outside') ||
      !/^(?:functools|contextlib|abc|typing|dataclasses|tenacity|retrying|backoff)\.|^click\.(?:argument|\w*option|pass_)/.test(
        decorator.path,
      )
    ) {
      registerCommand(subject, [...stated, ...names, ...names.map((name) => name.replaceAll('_', '-').toLowerCase())]);
    }
    return subject;
  });
}

function enter(manager: Value[number]): Value {
  if (is(manager, 'list')) {
    return itemsOf([manager]);
  }
  const name = is(manager, 'thing')
    ? ['__enter__', '__aenter__'].find((each) => !findInherited(manager.parents, each).every(isNothing))
    : undefined;
  return name ? run.invoke(getNamed([manager], name), { slots: [], isAwaited: true }) : [manager];
}

function parentsOf(value: Value) {
  return gather(value, (atom) => (is(atom, 'thing') ? atom.parents : NONE));
}

function settle(callback: Value, passed: Value) {
  return callLater(() => run.invoke(present(callback), { ...passing(passed), isAwaited: true }), false);
}
