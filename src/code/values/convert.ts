import { FIRST_FILE, GAP, GAPS, isGap, isKnown, mayEqual, standIn } from '../gaps.ts';
import { isPython, run, spend } from '../run/state.ts';
import { layoutsOf, listOf, valuesIn } from './lists.ts';
import { entrySlots, fieldValues, getField } from './things.ts';
import type { Atom, Outside, Slot, Value } from './types.ts';
import { gather, is, isNothing, isObject, isUnknown, NONE, orUnknown, present } from './value.ts';

/** The texts that a value may be formatted as. */
export function textsOf(value: Value): readonly string[] {
  const given = present(value);
  if (given.length === 0 && value.length > 0) {
    return [isPython() ? 'None' : String(value[0])];
  }
  return gather(given, (atom) => {
    if (typeof atom === 'object') {
      // A member of an enumeration is formatted as its value.
      const isMember = is(atom, 'thing') && atom.fields.has('%member');
      return isMember ? textsOf(getField(atom, 'value')) : [markOf([atom])];
    }
    return [typeof atom === 'boolean' && isPython() ? (atom ? 'True' : 'False') : String(atom)];
  }) as string[];
}

export function concatenate(left: readonly string[], right: readonly string[]): readonly string[] {
  spend((left.length * right.length) / 2);
  return gather(left, (start) => {
    spend(start.length / 512);
    return right.map((end) => joinTexts(start, end));
  }) as string[];
}

function joinTexts(left: string, right: string): string {
  // Texts that double in a loop must not fill the memory.
  if (left.length + right.length > 100_000) {
    return left.slice(0, 50_000) + standIn([left, right]);
  }
  return right[0] === GAP && left.at(-1)?.match(GAPS) ? left + right.slice(1) : left + right;
}

/** What a list or a thing holds directly. */
export function contentsOf(atom: Atom): Value {
  if (is(atom, 'list')) {
    return gather(layoutsOf(atom), valuesIn);
  }
  return is(atom, 'thing') ? fieldValues(atom) : NONE;
}

/** What stands for something made from a value: the mark of a file whose content is in it, or else a gap. */
export function markOf(value: Value, depth = 2): string {
  for (const atom of run.files.length > 0 ? value : []) {
    const inside = depth === 0 ? NONE : contentsOf(atom);
    const mark = typeof atom === 'string' ? standIn(atom.match(GAPS) ?? []) : markOf(inside, depth - 1);
    if (mark.charCodeAt(0) >= FIRST_FILE) {
      return mark;
    }
  }
  return GAP;
}

/** The layouts of the items that iteration gives. */
export function iterate(value: Value): Array<readonly Slot[]> {
  const layouts = present(value).flatMap((atom): Array<readonly Slot[]> => {
    if (is(atom, 'list')) {
      return layoutsOf(atom);
    }
    if (typeof atom === 'string' && isKnown(atom) && atom.length <= 80) {
      return [[...atom].map((character) => ({ value: [character] }))];
    }
    if (is(atom, 'thing') && atom.role !== 'instance') {
      // A `Map` gives its pairs, an enumeration its members, and a dictionary its keys.
      const pick = (key: string, field: Value) => (atom.role === 'map' ? listOf([key], field) : [key]);
      return [entrySlots(atom, (key, field) => (atom.role === 'class' ? field : pick(key, field)))];
    }
    if (is(atom, 'thing')) {
      run.library.handOver([atom]);
    }
    return [[{ value: is(atom, 'outside') && atom.sdk ? [stepInto(atom, '[]')] : [markOf([atom])], isMany: true }]];
  });
  return layouts.length === 0 && value.length > 0 ? [[]] : layouts;
}

export function itemsOf(value: Value): Value {
  return gather(iterate(value), valuesIn);
}

/** What an attribute, an item or a call of something from a library gives. */
export function stepInto(parent: Outside, name: string): Outside {
  const path = parent.path === '' ? name : name === '()' ? `${parent.path}()` : `${parent.path}.${name}`;
  const sdk =
    parent.sdk ??
    (parent.depth < 4 ? run.launch.sdks.find(({ modules }) => modules.exec(path)?.index === 0) : undefined);
  if (sdk) {
    run.sdks.add(sdk);
  }
  return { kind: 'outside', path, name, depth: parent.depth + 1, parent, sdk, gives: parent.gives };
}

/** `undefined` means that it may be either. */
export function truthOf(value: Value): boolean | undefined {
  const [first] = value;
  const truth = value.length > 0 ? isTrue(first) : undefined;
  return value.every((atom) => atom === first || isTrue(atom) === truth) ? truth : undefined;
}

export function isTrue(atom: Atom): boolean | undefined {
  if (typeof atom === 'string' && !isKnown(atom)) {
    return atom.replaceAll(GAPS, '') !== '' || undefined;
  }
  if (!isObject(atom)) {
    return Boolean(atom);
  }
  if (atom.kind === 'outside') {
    return undefined;
  }
  if (!isPython() || atom.kind === 'closure' || atom.kind === 'native') {
    return true;
  }
  if (atom.kind === 'thing' && atom.role !== 'record') {
    return undefined;
  }
  // In Python, a list or a dictionary is true when it has items.
  const truths = iterate([atom]).map(
    (slots) => slots.some(({ isMany }) => !isMany) || (slots.length === 0 ? false : undefined),
  );
  return truths.every((truth) => truth === truths[0]) ? truths[0] : undefined;
}

export function areEqual(left: Atom, right: Atom): boolean | undefined {
  if (isUnknown(left) || isUnknown(right)) {
    return undefined;
  }
  if (isNothing(left) || isNothing(right)) {
    // JavaScript has two kinds of nothing, and two kinds of equality.
    return isNothing(left) === isNothing(right) && (left === right || isPython() || undefined);
  }
  if (typeof left === 'string' && typeof right === 'string' && !(isKnown(left) && isKnown(right))) {
    const mayMatch = isKnown(left) ? mayEqual(right, left) : !isKnown(right) || mayEqual(left, right);
    return mayMatch && undefined;
  }
  return typeof left === typeof right && isExact(left) && isExact(right) ? left === right : undefined;
}

/** The answer for every pair, or `undefined` when they differ. */
export function compare(left: Value, right: Value, test: (first: Atom, second: Atom) => boolean | undefined): Value {
  spend((left.length * right.length) / 4);
  return gather(left, (first) => gather(right, (second) => fromTruth(test(first, second))));
}

export function fromTruth(truth: boolean | undefined): Value {
  return truth === undefined ? [true, false] : [truth];
}

/** The keys that a value may stand for. */
export function keysOf(value: Value): readonly string[] {
  return value.length === 1 && typeof value[0] === 'string' && !isGap(value[0])
    ? (value as string[])
    : textsOf(orUnknown(value));
}

// Most objects may stand for several, but for modules and the members of an enumeration.
function isExact(atom: Atom) {
  return typeof atom !== 'object' || (is(atom, 'thing') && atom.fields.has('%unique'));
}
