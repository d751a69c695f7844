import type { Node, Operator, Try } from '../syntax/form.ts';
import { isTrue, truthOf } from '../values/convert.ts';
import type { Atom, Bindings, Value } from '../values/types.ts';
import { isNothing, isUnknown, NONE, union } from '../values/value.ts';
import { arrive, changesSince, enclose, extendArrivals, fork, maybe, replay } from './cells.ts';
import { assume } from './narrow.ts';
import { frame, run, type Target } from './state.ts';

/** Follows the ways that a test leaves open. */
export function branch(test: Node, scope: Bindings, yes: () => Value, no: () => Value): Value {
  const value = run.evaluate(test, scope);
  const { isExhaustive, main } = run.launch;
  const truth =
    isExhaustive && typeof main !== 'string' && main.path === scope.module.script.path ? undefined : truthOf(value);
  const way = (holds: boolean) => () => {
    assume(test, holds, scope);
    return holds ? yes() : no();
  };
  return fork(truth === undefined ? [way(true), way(false)] : [truth ? yes : no]);
}

/** `and`, `or`, `??`, and the `default` of a parameter or a pattern. */
export function runLogic({ operator, left, right }: Operator, scope: Bindings): Value {
  const value = run.evaluate(left, scope);
  if (value.length > 0 && value.every((atom) => decides(operator, atom))) {
    return value;
  }
  const kept = value.filter((atom) => decides(operator, atom) !== false);
  const onward = () => {
    if (operator === 'and' || operator === 'or') {
      assume(left, operator === 'and', scope);
    }
    return run.evaluate(right, scope);
  };
  return fork(kept.length > 0 || value.length === 0 ? [() => kept, onward] : [onward]);
}

/** Whether the left side is the result, so that the right one is not run. `undefined` means that it may be. */
function decides(operator: string, left: Atom): boolean | undefined {
  if (operator === 'and' || operator === 'or') {
    const truth = isTrue(left);
    return truth === undefined ? undefined : truth === (operator === 'or');
  }
  if (isUnknown(left)) {
    return undefined;
  }
  return operator === '??' ? !isNothing(left) : left !== undefined;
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
  const targets = {
    return: own.returns,
    break: own.breaks,
    continue: own.continues,
    label: undefined,
    raise: undefined,
  };
  return jump(targets[how]);
}

/** Ends the present path. Without a target it leads nowhere, as after an error or an exit. */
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
    const runBody = () => {
      run.evaluate(body, scope);
      to = run.history.length;
      return NONE;
    };
    const runHandler = (handler: Node) => () => {
      replay(from, to);
      run.evaluate(handler, scope);
      return NONE;
    };
    fork([runBody, ...handlers.map(runHandler)]);
  };
  if (!last) {
    attempt();
    return;
  }
  const completed = () => {
    attempt();
    return run.evaluate(last, scope);
  };
  const interrupted = () => {
    const lastArrival = run.arrivals.length;
    replay(from);
    const mark = run.trail.length;
    maybe(() => run.evaluate(last, scope));
    extendArrivals(firstArrival, lastArrival, changesSince(mark));
    return jump();
  };
  fork([completed, interrupted]);
}
