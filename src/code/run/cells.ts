// Each branch runs on the same cells and is then undone. Where branches meet, a cell may hold what any of them left.
import type { Bindings, Cell, Value } from '../values/types.ts';
import { NONE, union } from '../values/value.ts';
import { type Changes, run, spend, type Target, type Watch } from './state.ts';

export function createCell(value: Value, born = ++run.clock, scope?: Bindings): Cell {
  return { value, born, since: born, writtenAt: born, sticky: undefined, alias: undefined, scope };
}

export function read(cell: Cell): Value {
  if (cell.alias) {
    return cell.alias();
  }
  for (let index = run.watches.length - 1; index >= 0 && cell.since <= run.watches[index]!.start; index--) {
    run.watches[index]!.cells.add(cell);
  }
  return cell.sticky ? union(cell.value, cell.sticky) : cell.value;
}

export function write(cell: Cell, value: Value): void {
  if (run.isAlive) {
    run.history.push({ cell, value });
    cell.alias = undefined;
    cell.writtenAt = ++run.clock;
    put(cell, value, cell.writtenAt);
  }
}

/** Changes what is known of a cell, where the script does not write to it. */
export function put(cell: Cell, value: Value, since = cell.since): void {
  run.trail.push({ cell, value: cell.value, since: cell.since });
  cell.value = value;
  cell.since = since;
}

/** Follows each of the ways from the present state. Gives what those that come to their end give. */
export function fork(ways: ReadonlyArray<() => Value>): Value {
  if (ways.length === 1 || !run.isAlive) {
    return run.isAlive ? ways[0]!() : NONE;
  }
  const target: Target = { mark: run.trail.length, arrivals: [] };
  let result = NONE;
  for (const way of ways) {
    const value = way();
    if (run.isAlive) {
      result = union(result, value);
      target.arrivals.push(changesSince(target.mark));
    }
    undo(target.mark);
  }
  meet(target);
  run.isAlive ||= ways.length === 0;
  return result;
}

export function maybe(action: () => unknown): void {
  const attempt = () => {
    action();
    return NONE;
  };
  fork([attempt, () => NONE]);
}

/** Runs something that may jump to its own end. */
export function enclose(outer: Target | undefined, action: (target: Target) => void): void {
  const target: Target = { mark: run.trail.length, arrivals: [], outer };
  const first = run.arrivals.length;
  action(target);
  if (target.arrivals.length > 0) {
    arrive(target);
    run.arrivals.push(...run.arrivals.splice(first).filter((changes) => !target.arrivals.includes(changes)));
    undo(target.mark);
    meet(target);
  }
}

/** Notes that the present path jumps to a target. */
export function arrive(target: Target): void {
  if (run.isAlive) {
    const changes = changesSince(target.mark);
    target.arrivals.push(changes);
    run.arrivals.push(changes);
  }
}

export function changesSince(mark: number): Changes {
  const changes: Changes = new Map();
  spend((run.trail.length - mark) / 2);
  for (let index = mark; index < run.trail.length; index++) {
    const { cell } = run.trail[index]!;
    if (!cell.scope?.isDead) {
      changes.set(cell, { value: cell.value, since: cell.since });
    }
  }
  return changes;
}

export function undo(mark: number): void {
  while (run.trail.length > mark) {
    const { cell, value, since } = run.trail.pop()!;
    cell.value = value;
    cell.since = since;
  }
  run.isAlive = true;
}

/** Goes on from where the paths that came to a target meet. */
function meet({ arrivals }: Target): void {
  const cells = new Set<Cell>();
  arrivals.forEach((changes) => changes.forEach((_, cell) => cell.scope?.isDead || cells.add(cell)));
  spend((cells.size * arrivals.length) / 4);
  for (const cell of cells) {
    let value = NONE;
    let since = Infinity;
    for (const changes of arrivals) {
      const change = changes.get(cell);
      const keepsOld = !change || change.isWeak;
      value = union(union(value, keepsOld ? cell.value : NONE), change?.value ?? NONE);
      since = Math.min(since, keepsOld ? cell.since : change.since);
    }
    put(cell, value, since);
  }
  run.isAlive = arrivals.length > 0;
}

/** Lets the jumps since `from` happen after these changes too, as in a loop's later rounds or through `finally`. */
export function extendArrivals(from: number, to: number, changes: Changes): void {
  spend(((to - from) * changes.size) / 4);
  for (const arrival of run.arrivals.slice(from, to)) {
    for (const [cell, { value }] of changes) {
      const own = arrival.get(cell) ?? { value: NONE, since: cell.since, isWeak: true };
      arrival.set(cell, { ...own, value: union(own.value, value) });
    }
  }
}

/** Lets each cell hold whatever was written to it in that part of the history, as after an error at any point. */
export function replay(from: number, to = run.history.length): void {
  spend((to - from) / 4);
  const values = new Map<Cell, Value>();
  for (let index = from; index < to; index++) {
    const { cell, value } = run.history[index]!;
    if (!cell.scope?.isDead) {
      values.set(cell, union(values.get(cell) ?? cell.value, value));
    }
  }
  values.forEach((value, cell) => put(cell, value));
}

/** Runs something, and says which older cells it read. */
export function watch(action: () => void): Watch {
  const watched: Watch = { start: ++run.clock, cells: new Set() };
  run.watches.push(watched);
  action();
  run.watches.pop();
  return watched;
}

/** Makes something that outlives the branch in which it is first needed, such as a module. */
export function lastingly<Result>(make: () => Result): Result {
  const [start, mark, from] = [run.clock, run.trail.length, run.history.length];
  const result = make();
  run.trail.push(...run.trail.splice(mark).filter(({ cell }) => cell.born <= start));
  run.history.push(...run.history.splice(from).filter(({ cell }) => cell.born <= start));
  return result;
}

/** A part of the process's state, such as its variables, made on first use. */
export function processState(name: string, create: () => Value): Value {
  if (!run.process.has(name)) {
    run.process.set(name, lastingly(create));
  }
  return run.process.get(name)!;
}
