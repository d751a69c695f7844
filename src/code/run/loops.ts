import { GAP, isGap, standIn } from '../gaps.ts';
import { valuesIn } from '../values/containers.ts';
import type { Atom, Shape, Slot, Value } from '../values/types.ts';
import { gather, is, NONE, slotKey, toShape, union } from '../values/value.ts';
import { changesSince, extendArrivals, put, undo, watch } from './cells.ts';
import { LIMITS, run, spend, TraceLimitError } from './state.ts';

const MOST_ROUNDS = 40;

/** Follows something that runs any number of times, until a round can see nothing that the last one did not. */
export function repeat(round: () => void): void {
  const start = run.trail.length;
  const firstArrival = run.arrivals.length;
  for (let count = 0, isSettled = !run.isAlive; !isSettled; count++) {
    if (count === MOST_ROUNDS) {
      throw new TraceLimitError();
    }
    const mark = run.trail.length;
    const seen = watch(round).cells;
    const changes = changesSince(run.isAlive ? mark : run.trail.length);
    undo(mark);
    isSettled = true;
    for (const [cell, { value }] of changes) {
      const old = cell.value;
      const next = seen.has(cell) ? widen(old, value, count) : union(old, value);
      isSettled &&= !seen.has(cell) || covers(old, next);
      put(cell, next);
    }
  }
  if (run.arrivals.length > firstArrival) {
    extendArrivals(firstArrival, run.arrivals.length, changesSince(start));
  }
}

/** Gives each slot to `visit`, in order where that is known and affordable. */
export function visitSlots(layouts: ReadonlyArray<readonly Slot[]>, visit: (value: Value, index: Value) => void): void {
  const [first = []] = layouts;
  const isAffordable = first.length <= (run.steps < LIMITS.strained ? 200 : 3);
  const slots = layouts.length === 1 && isAffordable ? first : [{ value: gather(layouts, valuesIn), isMany: true }];
  let isCounted = true;
  for (const [index, { value, isMany }] of slots.entries()) {
    isCounted &&= !isMany;
    if (isMany && value.length > 0) {
      repeat(() => visit(value, [GAP]));
    } else if (!isMany && run.isAlive) {
      visit(value, isCounted ? [index] : [GAP]);
    }
  }
}

/** Joins two values so that counters, texts and lists which grow in each round come to rest. */
export function widen(old: Value, value: Value, count: number): Value {
  const added = value.filter((atom) => !old.includes(atom));
  if (is(added[0], 'shape')) {
    return (added as Shape[]).reduce(absorbShape, old as readonly Shape[]);
  }
  return union(
    old,
    gather(added, (atom) => {
      if (typeof atom === 'number' || (is(atom, 'outside') && !atom.sdk && count > 1)) {
        return [GAP];
      }
      if (typeof atom !== 'string' || covers(old, [atom], false)) {
        return typeof atom === 'string' ? NONE : [atom];
      }
      const start = old.find((each) => typeof each === 'string' && each !== atom && atom.startsWith(each)) as
        | string
        | undefined;
      const rest = atom.slice(start?.length);
      return start === undefined
        ? [count > 4 ? standIn([atom]) : atom]
        : [start + (rest[0] === ' ' ? ' ' : '') + standIn([rest])];
    }),
  );
}

function absorbShape(shapes: readonly Shape[], { slots }: Shape): readonly Shape[] {
  const shared = ({ slots: own }: Shape) => {
    const index = own.findIndex(
      (slot, at) => slot.isMany || at >= slots.length || slotKey(slot) !== slotKey(slots[at]!),
    );
    return index === -1 ? own.length : index;
  };
  const nearest = shapes.reduce(
    (best, shape) => (shared(shape) > shared(best) ? shape : best),
    shapes[0] ?? toShape(slots),
  );
  const length = shared(nearest);
  const rest = widen(valuesIn(nearest.slots.slice(length)), valuesIn(slots.slice(length)), 0);
  const merged = toShape([...slots.slice(0, length), ...(rest.length > 0 ? [{ value: rest, isMany: true }] : [])]);
  return [...shapes.filter((shape) => shape !== nearest), merged];
}

/** Whether `value` holds nothing new. Objects that are made anew in each round are told by what they hold. */
export function covers(old: Value, value: Value, gapCoversAll = true): boolean {
  const added = value.filter((atom) => !old.includes(atom));
  const hasGap = gapCoversAll && old.includes(GAP);
  let outlines: Set<string> | undefined;
  return added.every((atom) => {
    if (typeof atom !== 'object' || atom === null) {
      return hasGap || (typeof atom === 'string' && old.some((each) => isOpenStart(each, atom)));
    }
    return (outlines ??= new Set(old.map((each) => outline(each, 3)))).has(outline(atom, 3));
  });
}

function isOpenStart(open: Atom, text: string): boolean {
  if (typeof open !== 'string' || open.length < 2 || !isGap(open.at(-1)!) || !text.startsWith(open.slice(0, -1))) {
    return false;
  }
  return standIn([text.slice(open.length - 1)]) <= open.at(-1)!;
}

function outline(atom: Atom, depth: number): string {
  const ofValue = (value: Value, below: number) => {
    const kept = value.includes(GAP)
      ? value.filter((each) => each === GAP || (typeof each === 'object' && each !== null))
      : value;
    return [...new Set(kept.map((each) => outline(each, below)))].toSorted().join('|');
  };
  if (typeof atom !== 'object' || atom === null) {
    // Deep inside an object, a counter or a growing text must not keep a loop going.
    return typeof atom === 'number' ? '0' : String(atom).slice(0, 60);
  }
  spend(1);
  if (depth === 0 && atom.kind !== 'outside' && atom.kind !== 'closure') {
    return atom.kind;
  }
  switch (atom.kind) {
    case 'list':
      return `[${ofValue(atom.cell.value, depth)}]`;
    case 'shape':
      return atom.slots.map(({ value, isMany }) => (isMany ? '*' : '') + ofValue(value, depth - 1)).join();
    case 'thing': {
      const { fields, other } = atom;
      const set = [...fields].filter(([, cell]) => cell.value.some((each) => each !== undefined));
      return `{${set.map(([key, cell]) => `${key}:${ofValue(cell.value, depth - 1)}`).join()}${ofValue(other.value, depth - 1)}}`;
    }
    default:
      return atom.kind === 'outside' ? atom.path : atom.kind === 'closure' ? `${atom.node.name}()` : atom.kind;
  }
}
