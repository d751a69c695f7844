import { isKnown } from '../gaps.ts';
import type { LoopNode, Node, Operator, Try } from '../syntax/form.ts';
import { areEqual, isTrue, itemsOf, iterate, truthOf } from '../values/convert.ts';
import type { Cell, Bindings, Value } from '../values/types.ts';
import { gather, is, isNothing, isUnknown, NONE, union } from '../values/value.ts';
import { arrive, changesSince, enclose, extendArrivals, fork, maybe, put, read, replay, write } from './cells.ts';
import { repeat, visitSlots } from './loops.ts';
import { frame, run } from './state.ts';
import type { Target } from './state.ts';

const MOST_COUNTED = 40;

export function findCell(name: string, scope: Bindings | undefined): Cell | undefined {
  for (let around = scope; around; around = around.parent) {
    const cell = around.cells.get(name);
    // In a class's body, a name that is not yet assigned is the outer one.
    if (cell && !(around.isClass && cell.value.length === 0)) {
      return cell;
    }
  }
  return undefined;
}

/** Follows the ways that a test leaves open. */
export function branch(test: Node, scope: Bindings, yes: () => Value, no: () => Value): Value {
  const value = run.evaluate(test, scope);
  const { isDoubted, main } = run.launch;
  const truth =
    isDoubted && typeof main !== 'string' && main.path === scope.module.script.path ? undefined : truthOf(value);
  const way = (holds: boolean) => () => (assume(test, holds, scope), holds ? yes() : no());
  return fork(truth === undefined ? [way(true), way(false)] : [truth ? yes : no]);
}

export function runLogic({ operator, left, right }: Operator, scope: Bindings): Value {
  const value = run.evaluate(left, scope);
  const decides = (atom: Value[number]) =>
    operator === '??' || operator === 'default'
      ? isUnknown(atom)
        ? undefined
        : operator === '??'
          ? !isNothing(atom)
          : atom !== undefined
      : isTrue(atom) === undefined
        ? undefined
        : isTrue(atom) === (operator === 'or');
  const kept = value.filter((atom) => decides(atom) !== false);
  const onward = () => (
    operator.length < 4 && operator !== '??' && assume(left, operator === 'and', scope),
    run.evaluate(right, scope)
  );
  if (value.length > 0 && value.every((atom) => decides(atom) === true)) {
    return value;
  }
  return fork(kept.length > 0 || value.length === 0 ? [() => kept, onward] : [onward]);
}

/** Narrows a variable by what a test has shown, so that a check against a list of allowed names counts. */
function assume(test: Node, holds: boolean, scope: Bindings): void {
  if (test.kind !== 'operator') {
    narrow(test, scope, (value) => value.filter((atom) => isTrue(atom) !== !holds));
  } else if (test.operator === 'not') {
    assume(test.left, !holds, scope);
  } else if (test.operator === (holds ? 'and' : 'or') && isPure(test.right)) {
    assume(test.left, holds, scope);
    assume(test.right, holds, scope);
  } else if ((test.operator === '==' || test.operator === 'in') && isPure(test.right)) {
    const right = run.evaluate(test.right, scope);
    if (test.operator === '==') {
      narrowTo(test.left, right, holds, scope);
    } else if (holds && right.every((atom) => is(atom, 'list') || (is(atom, 'thing') && atom.role === 'record'))) {
      narrowTo(test.left, itemsOf(right), holds, scope);
    }
  }
  const isLookup =
    test.kind === 'call' && test.callee.kind === 'member' && test.items.length === 1 && isPure(test.callee);
  if (
    isLookup &&
    holds &&
    test.callee.kind === 'member' &&
    test.callee.key.kind === 'constant' &&
    /^(?:includes|has)$/.test(String(test.callee.key.value[0]))
  ) {
    const container = run.evaluate(test.callee.object, scope);
    if (container.every((atom) => is(atom, 'list'))) {
      narrowTo(test.items[0]!.value, itemsOf(container), true, scope);
    }
  }
}

function narrowTo(subject: Node, options: Value, holds: boolean, scope: Bindings): void {
  const areKnown = options.every((atom) => typeof atom === 'string' && isKnown(atom));
  narrow(subject, scope, (value) =>
    gather(value, (atom) => {
      if (!holds) {
        return options.length === 1 && areEqual(atom, options[0]) ? NONE : [atom];
      }
      const matches = options.filter((option) => areEqual(atom, option) !== false);
      return areKnown && typeof atom === 'string' ? matches : matches.length > 0 ? [atom] : NONE;
    }),
  );
}

function narrow(subject: Node, scope: Bindings, change: (value: Value) => Value): void {
  const owners =
    subject.kind === 'member' && subject.key.kind === 'constant' && isPure(subject)
      ? run.evaluate(subject.object, scope)
      : NONE;
  const [owner] = owners;
  const field =
    owners.length === 1 && is(owner, 'thing') && subject.kind === 'member'
      ? owner.fields.get(String(run.evaluate(subject.key, scope)[0]))
      : undefined;
  const cell = subject.kind === 'name' ? findCell(subject.name, scope) : field;
  // A missing field may be found elsewhere, such as in the class.
  const value = cell && !cell.alias && !field?.value.includes(undefined) ? change(read(cell)) : NONE;
  if (value.length > 0 && (value.length !== cell!.value.length || value.some((atom) => !cell!.value.includes(atom)))) {
    put(cell!, value);
  }
}

function isPure(node: Node): boolean {
  switch (node.kind) {
    case 'member':
      return isPure(node.object) && isPure(node.key);
    case 'operator':
      return !/^[-+*/%|&^]+=$/.test(node.operator) && isPure(node.left) && isPure(node.right);
    case 'list':
      return node.items.every(({ value }) => isPure(value));
    case 'call':
      return node.callee.kind === 'name' && node.callee.name === '%set' && isPure(node.items[0]!.value);
    default:
      return node.kind === 'constant' || node.kind === 'name';
  }
}

export function runLoop({ body, source, variable, test, step, counts }: LoopNode, scope: Bindings): void {
  const own = frame();
  const round = () => {
    jumpable('continues', () => run.evaluate(body, scope));
    return step ? run.evaluate(step, scope) : NONE;
  };
  const items = source && run.evaluate(source, scope);
  jumpable('breaks', () => {
    if (items) {
      const visit = (value: Value) => (
        write(scope.cells.get(variable!) ?? findCell(variable!, scope)!, value),
        round()
      );
      const start = run.clock;
      visitSlots(iterate(items), visit);
      // A list that grows in the loop, as a queue does, gives it more rounds.
      if (items.some((atom) => is(atom, 'list') && atom.cell.writtenAt > start)) {
        repeat(() => visit(itemsOf(items)));
      }
      return;
    }
    // A loop over the arguments of a script is followed one by one.
    const most = counts ? MOST_COUNTED : 0;
    for (let count = 0; count < most && run.isAlive; count++) {
      const truth = truthOf(run.evaluate(test!, scope));
      if (truth === false) {
        return;
      }
      if (truth === undefined) {
        break;
      }
      round();
    }
    repeat(() => (test ? branch(test, scope, round, () => jump(own.breaks)) : round()));
  });
}

export function jumpable(kind: 'breaks' | 'continues', action: () => unknown): void {
  const own = frame();
  const outer = own[kind];
  enclose(outer, (target) => {
    own[kind] = target;
    action();
    own[kind] = outer;
  });
}

export function runLeave({ how, value }: Node & { kind: 'leave' }, scope: Bindings): Value {
  const result = run.evaluate(value, scope);
  const own = frame();
  if (how === 'label') {
    // A labelled jump may lead to the end of any loop or round around it.
    for (const first of [own.breaks, own.continues]) {
      for (let target = first; target; target = target.outer) {
        arrive(target);
      }
    }
  } else if (how === 'return' && run.isAlive) {
    own.result = union(own.result, result);
  }
  return jump(
    how === 'return' ? own.returns : how === 'break' ? own.breaks : how === 'continue' ? own.continues : undefined,
  );
}

export function jump(target?: Target): Value {
  if (target) {
    arrive(target);
  }
  run.isAlive = false;
  return NONE;
}

/** Any statement may fail, so a handler starts from every state that the body went through. */
export function runTry({ body, handlers, last }: Try, scope: Bindings): void {
  const from = run.history.length;
  const firstArrival = run.arrivals.length;
  const attempt = () => {
    let to = from;
    return fork([
      () => (run.evaluate(body, scope), (to = run.history.length), NONE),
      ...handlers.map((handler) => () => (replay(from, to), run.evaluate(handler, scope), NONE)),
    ]);
  };
  if (!last) {
    attempt();
    return;
  }
  const interrupted = () => {
    const lastArrival = run.arrivals.length;
    replay(from);
    const mark = run.trail.length;
    maybe(() => run.evaluate(last, scope));
    extendArrivals(firstArrival, lastArrival, changesSince(mark));
    return jump();
  };
  fork([() => (attempt(), run.evaluate(last, scope)), interrupted]);
}
