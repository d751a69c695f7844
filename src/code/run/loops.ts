import type { LoopNode } from '../syntax/form.ts';
import { itemsOf, iterate, truthOf } from '../values/convert.ts';
import { valuesIn } from '../values/lists.ts';
import type { Bindings, Slot, Value } from '../values/types.ts';
import { gather, is, isObject, NONE, union, UNKNOWN } from '../values/value.ts';
import { covers, widen } from '../values/widen.ts';
import { changesSince, extendArrivals, put, undo, watch, write } from './cells.ts';
import { branch, jump, jumpable } from './flow.ts';
import { findCell } from './scopes.ts';
import { frame, isStrained, run, TraceLimitError } from './state.ts';

const MOST_ROUNDS = 24;
const MOST_UNROLLED = 200;
const MOST_COUNTED = 40;

export function runLoop(loop: LoopNode, scope: Bindings): void {
  const round = () => {
    jumpable('continues', () => run.evaluate(loop.body, scope));
    return loop.step ? run.evaluate(loop.step, scope) : NONE;
  };
  const items = loop.source && run.evaluate(loop.source, scope);
  jumpable('breaks', () => (items ? runForEach(loop.variable!, items, round, scope) : runWhile(loop, round, scope)));
}

function runForEach(variable: string, items: Value, round: () => Value, scope: Bindings): void {
  const visit = (value: Value) => {
    write(scope.cells.get(variable) ?? findCell(variable, scope)!, value);
    round();
  };
  const start = run.clock;
  visitSlots(iterate(items), visit);
  // A list that grows in the loop, as a queue does, gives it more rounds.
  if (items.some((atom) => is(atom, 'list') && atom.cell.writtenAt > start)) {
    repeat(() => visit(itemsOf(items)));
  }
}

function runWhile({ test, counts }: LoopNode, round: () => Value, scope: Bindings): void {
  const { breaks } = frame();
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
  repeat(() => (test ? branch(test, scope, round, () => jump(breaks)) : round()));
}

/** Follows something that runs any number of times, until a round can see nothing that the last one did not. */
export function repeat(round: () => void): void {
  const start = run.trail.length;
  const born = run.clock;
  const firstArrival = run.arrivals.length;
  for (let count = 0, isSettled = !run.isAlive; !isSettled; count++) {
    if (count === MOST_ROUNDS) {
      throw new TraceLimitError();
    }
    const mark = run.trail.length;
    run.restless += Number(count > 2);
    const seen = watch(round).cells;
    run.restless -= Number(count > 2);
    const changes = changesSince(run.isAlive ? mark : run.trail.length);
    undo(mark);
    isSettled = true;
    // What the round only wrote comes first, since it is the content of the objects that are compared next.
    changes.forEach(({ value }, cell) => seen.has(cell) || put(cell, union(cell.value, value)));
    for (const [cell, { value }] of [...changes].filter(([each]) => seen.has(each))) {
      const old = cell.value;
      const next = widen(old, value, count);
      const isCovered = covers(old, next);
      // A round may change an object that the one before it made, and so on without end.
      isSettled &&= isCovered || (count > 3 && cell.born > born);
      // The objects of the earlier rounds stand for those of the later ones.
      const plain = next.filter((atom) => !isObject(atom));
      put(cell, isCovered && count > 0 ? union(old, plain) : next);
    }
  }
  if (run.arrivals.length > firstArrival) {
    extendArrivals(firstArrival, run.arrivals.length, changesSince(start));
  }
}

/** Gives each slot to `visit`, in order where that is known and affordable. */
export function visitSlots(layouts: ReadonlyArray<readonly Slot[]>, visit: (value: Value, index: Value) => void): void {
  const [first = []] = layouts;
  const isOrdered = layouts.length === 1 && first.length <= MOST_UNROLLED;
  const slots = isOrdered ? first : [{ value: gather(layouts, valuesIn), isMany: true }];
  let isCounted = true;
  for (const [index, { value, isMany }] of slots.entries()) {
    if (slots.length - index > 3 && isStrained()) {
      const rest = valuesIn(slots.slice(index));
      repeat(() => visit(rest, UNKNOWN));
      return;
    }
    isCounted &&= !isMany;
    if (isMany && value.length > 0) {
      repeat(() => visit(value, UNKNOWN));
    } else if (!isMany && run.isAlive) {
      visit(value, isCounted ? [index] : UNKNOWN);
    }
  }
}
