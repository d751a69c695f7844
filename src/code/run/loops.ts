import { GAP, GAPS, isGap, standIn } from '../gaps.ts';
import { valuesIn } from '../values/containers.ts';
import type { Atom, Shape, Slot, Value } from '../values/types.ts';
import { ABSENT, gather, is, NONE, slotKey, toShape, union } from '../values/value.ts';
import { changesSince, extendArrivals, put, undo, watch } from './cells.ts';
import { LIMITS, run, spend, TraceLimitError } from './state.ts';

const MOST_ROUNDS = 24;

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
      const plain = next.filter((atom) => typeof atom !== 'object' || atom === null);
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
  const added = subtract(value, old);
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

/** Whether `value` holds nothing new. Objects that are made anew in each round are told by what can be found in them. */
export function covers(old: Value, value: Value, gapCoversAll = true): boolean {
  const added = subtract(value, old);
  spend((added.length * old.length) / 8);
  const objects = added.filter((atom) => typeof atom === 'object' && atom !== null);
  const isCovered = (atom: Atom) =>
    objects.includes(atom as Shape) ||
    (gapCoversAll && old.includes(GAP)) ||
    (typeof atom === 'string' && old.some((each) => isOpenStart(each, atom)));
  if (!added.every(isCovered)) {
    return false;
  }
  const known = listLeaves(objects.length > 0 ? old : NONE);
  return [...listLeaves(objects)].every((leaf) => known.has(leaf));
}

function subtract(value: Value, old: Value): Value {
  spend((value.length * old.length) / 64);
  return value.filter((atom) => !old.includes(atom));
}

const identities = new WeakMap<object, number>();
let identified = 0;

function identify(node: object): number {
  return identities.get(node) ?? identities.set(node, ++identified).get(node)!;
}

function isOpenStart(open: Atom, text: string): boolean {
  if (typeof open !== 'string' || open.length < 2 || !isGap(open.at(-1)!) || !text.startsWith(open.slice(0, -1))) {
    return false;
  }
  return standIn([text.slice(open.length - 1)]) <= open.at(-1)!;
}

/** The texts, functions and library objects in a value, each with the field or the early position that holds it. */
function listLeaves(value: Value): Set<string> {
  const leaves = new Set<string>();
  const seen = new Set<Atom>();
  const visit = (atoms: Value, place: string): void => {
    spend(atoms.length / 2);
    const hasGap = atoms.includes(GAP);
    for (const atom of atoms) {
      if (typeof atom !== 'object' || atom === null) {
        // A counter or a growing text must not keep a loop going.
        leaves.add(
          `${place} ${hasGap ? GAP : typeof atom === 'number' ? 0 : String(atom).slice(0, 60).split(GAPS, 1)[0] || GAP}`,
        );
      } else if (atom.kind === 'outside' || atom.kind === 'closure') {
        leaves.add(`${place} ${atom.kind === 'closure' ? identify(atom.node) : atom.sdk ? atom.path : atom.name}()`);
      } else if (leaves.add(atom.kind === 'shape' ? '' : `${place} ${atom.kind}`) && !seen.has(atom)) {
        seen.add(atom);
        if (atom.kind === 'list') {
          visit(atom.cell.value, place);
        } else if (atom.kind === 'shape') {
          atom.slots.forEach((slot, index) => visit(slot.value, slot.isMany || index > 4 ? '*' : String(index)));
        } else if (atom.kind === 'thing' && atom.role !== 'module' && atom.role !== 'class') {
          atom.fields.forEach((cell, key) => cell.value === ABSENT || visit(cell.value, key));
          visit(atom.other.value, GAP);
        }
      }
    }
  };
  visit(value, '');
  return leaves;
}
