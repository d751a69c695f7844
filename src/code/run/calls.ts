import { GAP } from '../gaps.ts';
import { createList, createThing, setField } from '../values/containers.ts';
import { markOf } from '../values/convert.ts';
import type { CallArguments, Atom, Closure, Bindings, Value } from '../values/types.ts';
import { ABSENT, allValues, argument, is, NONE, orElse, present, union, UNKNOWN } from '../values/value.ts';
import { createCell, enclose, fork, maybe, watch } from './cells.ts';
import { construct } from './classes.ts';
import { covers, repeat, widen } from './loops.ts';
import { findInherited, getNamed } from './members.ts';
import { frame, isPython, LIMITS, run, spend, TraceLimitError } from './state.ts';
import type { Frame } from './state.ts';

export function invoke(callee: Value, given: CallArguments): Value {
  const callees = present(callee);
  if (callees.length <= 1) {
    return callee.length === 0 || !run.isAlive ? NONE : invokeOne(callees[0], given);
  }
  return fork(callees.map((atom) => () => invokeOne(atom, given)));
}

function invokeOne(callee: Atom, given: CallArguments): Value {
  spend(2);
  if (is(callee, 'native')) {
    return callee.call(given);
  }
  if (is(callee, 'outside')) {
    return run.library.call(callee, given);
  }
  if ((is(callee, 'thing') && callee.role === 'class') || (is(callee, 'closure') && given.isNew)) {
    return construct(callee, given);
  }
  if (is(callee, 'closure')) {
    const { mode } = callee.node;
    const isLater = mode === 'yields' || (mode === 'async' && !given.isAwaited);
    return isLater ? callLater(() => callClosure(callee, given), false) : callClosure(callee, given);
  }
  if (is(callee, 'thing') && present(findInherited(callee.parents, '__call__')).length > 0) {
    return invoke(getNamed([callee], '__call__'), given);
  }
  const values = allValues(given);
  run.library.escape(values);
  return [markOf([callee, ...values])];
}

/**
 * Follows code that runs at an unknown time, and perhaps often. It is followed now, what it writes may turn up at any
 * later point, and it is followed again at the end if anything that it read has changed.
 */
export function callLater(action: () => Value, isRepeated = true): Value {
  const from = run.history.length;
  const frames = run.frames.map((each) => ({ ...each, closure: undefined }));
  let result = NONE;
  const once = () => void (result = union(result, action()));
  const { start, cells } = watch(() => (isRepeated ? repeat(once) : maybe(() => (once(), NONE))));
  spend((run.history.length - from) / 8);
  for (const { cell, value } of run.history.slice(from)) {
    cell.sticky = cell.born < start ? union(cell.sticky ?? NONE, value) : cell.sticky;
  }
  const end = run.clock;
  run.postponed.push({
    isDue: () => [...cells].some(({ writtenAt }) => writtenAt > end),
    call: () => ((run.frames = frames), run.library.escape(action())),
  });
  return result;
}

function callClosure(closure: Closure, passed: CallArguments): Value {
  const { node, receiver, shared } = closure;
  const given = limitRecursion(
    closure,
    receiver && node.receiver === 'first' ? { ...passed, slots: [{ value: receiver }, ...passed.slots] } : passed,
  );
  if (!given) {
    return UNKNOWN;
  }
  shared.isCalled = true;
  const scope = createScope(closure.scope, node.names);
  bindParameters(closure, given, scope);
  if (node.receiver === 'this') {
    declare(scope, 'this', receiver ?? UNKNOWN);
  }
  const yields = node.mode === 'yields' || node.mode === 'collects' ? createList([[]]) : undefined;
  const own: Frame = { closure, given, result: NONE, yields, scope };
  run.frames.push(own);
  enclose(undefined, (target) => {
    own.returns = target;
    run.evaluate(node.body, scope);
    own.result = run.isAlive ? union(own.result, isPython() ? [null] : ABSENT) : own.result;
    scope.isDead = !scope.isCaptured;
  });
  run.frames.pop();
  return yields ? [yields] : own.result;
}

/** The arguments to go on with, or nothing when a call in progress already covers them. */
function limitRecursion({ node, scope }: Closure, given: CallArguments): CallArguments | undefined {
  if (run.frames.length > LIMITS.depth) {
    throw new TraceLimitError();
  }
  const active = run.frames.filter(({ closure }) => closure?.node === node && closure.scope === scope);
  const outer = active.at(-1)?.given;
  if (!outer) {
    return given;
  }
  const slots = given.slots.map((slot, index) => ({
    ...slot,
    value: widen(argument(outer, index), slot.value, 2 * active.length),
  }));
  const named = [...(given.named ?? [])].map(
    ([name, value]) => [name, widen(argument(outer, -1, name), value, 2 * active.length)] as const,
  );
  const isCovered =
    slots.every(({ value }, index) => covers(argument(outer, index), value)) &&
    named.every(([name, value]) => covers(argument(outer, -1, name), value));
  if (isCovered || active.length > 3) {
    // What the deeper calls would have been given is out of sight now.
    run.library.escape(isCovered ? NONE : allValues(given));
    return undefined;
  }
  return {
    ...given,
    slots: active.length > 2 ? slots.map((slot) => ({ ...slot, value: union(slot.value, UNKNOWN) })) : slots,
    named: new Map(named),
  };
}

function bindParameters({ node, shared }: Closure, given: CallArguments, scope: Bindings): void {
  for (const [index, { name, rest, isKeyword }] of node.parameters.entries()) {
    if (rest === 'list') {
      const many = given.slots.findIndex(({ isMany }) => isMany);
      const slots =
        many !== -1 && many < index
          ? given.slots.slice(many).map(({ value }) => ({ value, isMany: true }))
          : given.slots.slice(index);
      declare(scope, name, [createList([slots])]);
    } else if (rest === 'record') {
      const entries = [...(given.named ?? [])].filter(
        ([key]) => !node.parameters.some((each) => each.name === key && !each.rest),
      );
      const record = createThing('record', entries);
      setField(record, GAP, given.more ?? NONE);
      declare(scope, name, [record]);
    } else {
      const value = argument(given, isKeyword ? -1 : index, name);
      const fallback = shared.fallbacks[index] ?? (value.length > 1 ? NONE : UNKNOWN);
      declare(scope, name, isPython() ? orElse(value, fallback) : value);
    }
  }
  if (node.receiver === 'this' && !scope.cells.has('arguments')) {
    const cell = createCell(NONE);
    cell.alias = () => [createList([given.slots])];
    scope.cells.set('arguments', cell);
  }
}

export function createScope(parent: Bindings, names: readonly string[]): Bindings {
  const scope: Bindings = { cells: new Map(), parent, module: parent.module, isCaptured: false, isDead: false };
  spend(names.length / 4);
  names.forEach((name) => declare(scope, name, NONE));
  return scope;
}

export function moduleScope(scope: Bindings): Bindings {
  return scope.parent ? moduleScope(scope.parent) : scope;
}

export function declare(scope: Bindings, name: string, value: Value): void {
  scope.cells.set(name, createCell(value, undefined, scope));
}

/** Calls a function at the end with unknown arguments, unless the script has called it by then. */
export function callIfUnused(value: Value, given: CallArguments, isSkipped: () => boolean): void {
  const frames = [{ ...frame(), closure: undefined }];
  for (const atom of value.filter((each) => is(each, 'closure'))) {
    run.postponed.push({
      isDue: () => !atom.shared.isCalled && !isSkipped(),
      call: () => ((run.frames = frames), run.library.escape(invoke([atom], { ...given, isAwaited: true }))),
    });
  }
}
