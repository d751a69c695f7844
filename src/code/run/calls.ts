import { GAP } from '../gaps.ts';
import { allValues, argument, keyword } from '../values/arguments.ts';
import { markOf } from '../values/convert.ts';
import { createList } from '../values/lists.ts';
import { createThing, setField } from '../values/things.ts';
import type { Atom, Bindings, CallArguments, Closure, Value } from '../values/types.ts';
import { ABSENT, is, NONE, orElse, present, union, UNKNOWN } from '../values/value.ts';
import { covers, widen } from '../values/widen.ts';
import { createCell, enclose, fork } from './cells.ts';
import { construct } from './classes.ts';
import { callLater } from './later.ts';
import { getNamed, inherits } from './members.ts';
import { createScope, declare } from './scopes.ts';
import { type Frame, isPython, LIMITS, noteProgress, run, spend, TraceLimitError } from './state.ts';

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
  if (is(callee, 'thing') && inherits(callee, '__call__')) {
    return invoke(getNamed([callee], '__call__'), given);
  }
  const values = allValues(given);
  run.library.handOver(values);
  return [markOf([callee, ...values])];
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
  if (!run.reached.has(node)) {
    run.reached.add(node);
    noteProgress();
  }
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
    ([name, value]) => [name, widen(keyword(outer, name), value, 2 * active.length)] as const,
  );
  const isCovered =
    slots.every(({ value }, index) => covers(argument(outer, index), value)) &&
    named.every(([name, value]) => covers(keyword(outer, name), value));
  if (isCovered || active.length > 3) {
    // What the deeper calls would have been given is out of sight now.
    run.library.handOver(isCovered ? NONE : allValues(given));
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
