// What lets a loop or a recursion come to rest.
import { GAP, GAPS, isGap, standIn } from '../gaps.ts';
import { spend } from '../run/state.ts';
import type { Primitive } from '../syntax/form.ts';
import { valuesIn } from './lists.ts';
import type { Atom, Shape, Value } from './types.ts';
import { ABSENT, gather, is, isObject, NONE, slotKey, toShape, union, UNKNOWN } from './value.ts';

/** Joins two values so that counters, texts and lists which grow in each round come to rest. */
export function widen(old: Value, value: Value, count: number): Value {
  const added = subtract(value, old);
  if (is(added[0], 'shape')) {
    return (added as Shape[]).reduce(absorbShape, old as readonly Shape[]);
  }
  const widened = gather(added, (atom) => {
    if (typeof atom === 'string') {
      return widenText(old, atom, count);
    }
    const keepsGrowing = typeof atom === 'number' || (is(atom, 'outside') && !atom.sdk && count > 1);
    return keepsGrowing ? UNKNOWN : [atom];
  });
  return union(old, widened);
}

function widenText(old: Value, text: string, count: number): Value {
  spend(old.length / 8);
  if (old.some((each) => isOpenStart(each, text))) {
    return NONE;
  }
  const start = old.find((each): each is string => typeof each === 'string' && text.startsWith(each));
  if (start === undefined) {
    return [count > 4 ? standIn([text]) : text];
  }
  const rest = text.slice(start.length);
  return [start + (rest[0] === ' ' ? ' ' : '') + standIn([rest])];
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
export function covers(old: Value, value: Value): boolean {
  const added = subtract(value, old);
  spend((added.length * old.length) / 8);
  const isCovered = (atom: Atom) =>
    isObject(atom) || old.includes(GAP) || (typeof atom === 'string' && old.some((each) => isOpenStart(each, atom)));
  if (!added.every(isCovered)) {
    return false;
  }
  const objects = added.filter(isObject);
  if (objects.length === 0) {
    return true;
  }
  const known = listLeaves(old);
  return [...listLeaves(objects)].every((leaf) => known.has(leaf));
}

function subtract(value: Value, old: Value): Value {
  spend((value.length * old.length) / 64);
  return value.filter((atom) => !old.includes(atom));
}

/** Whether `open` is a start followed by a gap that the rest of the text fits in. */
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
      if (!isObject(atom)) {
        leaves.add(`${place} ${hasGap ? GAP : outline(atom)}`);
      } else if (atom.kind === 'closure') {
        leaves.add(`${place} ${identify(atom.node)}()`);
      } else if (atom.kind === 'outside') {
        leaves.add(`${place} ${atom.sdk ? atom.path : atom.name}()`);
      } else {
        leaves.add(atom.kind === 'shape' ? '' : `${place} ${atom.kind}`);
        enter(atom, place);
      }
    }
  };
  const enter = (atom: Atom, place: string): void => {
    if (seen.has(atom)) {
      return;
    }
    seen.add(atom);
    if (is(atom, 'list')) {
      visit(atom.cell.value, place);
    } else if (is(atom, 'shape')) {
      atom.slots.forEach((slot, index) => visit(slot.value, slot.isMany || index > 4 ? '*' : String(index)));
    } else if (is(atom, 'thing') && atom.role !== 'module' && atom.role !== 'class') {
      atom.fields.forEach((cell, key) => cell.value === ABSENT || visit(cell.value, key));
      visit(atom.other.value, GAP);
    }
  };
  visit(value, '');
  return leaves;
}

// A counter or a growing text must not keep a loop going.
function outline(atom: Primitive): string {
  return typeof atom === 'number' ? '0' : String(atom).slice(0, 60).split(GAPS, 1)[0] || GAP;
}

const identities = new WeakMap<object, number>();
let identified = 0;

function identify(node: object): number {
  if (!identities.has(node)) {
    identities.set(node, ++identified);
  }
  return identities.get(node)!;
}
