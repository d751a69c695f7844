import { groupBy } from '../../text/group.ts';
import { mostChoices, spend } from '../limits.ts';
import type { Function as FunctionNode } from '../syntax/parse.ts';
import type { Unit } from '../syntax/unit.ts';
import { uniteMarks } from '../values/marks.ts';
import type { Value } from '../values/value.ts';
import { anyNumberOf, widenLists } from '../values/widen.ts';

/** One possible state of a variable, function, alias or file. */
export type Cell = {
  /** One item for a string, none when unset. */
  items: readonly Value[];
  /** The letters of `declare`, such as `x` for exported. Ours are `U` after `unset`, and `?` for an inherited value. */
  attributes: string;
  /** How many shells deep it was set. A child sees only what is exported. */
  process: number;
  /** The keys of an associative array, while all are known. */
  keys?: readonly string[];
  definition?: { node: FunctionNode; unit: Unit };
};

/** All the states that something may be in. */
export type Binding = readonly Cell[];

/** The command has not touched it: a variable is inherited, and a file is as on disk. */
export const UNTOUCHED: Cell = { items: [], attributes: '', process: -1 };
export const ABSENT: Binding = [UNTOUCHED];

export function cellOf(items: readonly Value[]): Cell {
  return { items, attributes: '', process: 0 };
}

export function itemsOf(cells: Binding): Value[] {
  return cells.flatMap(({ items }) => items);
}

export function isArray({ attributes }: Cell): boolean {
  return /[aA]/.test(attributes);
}

export function isReference({ attributes }: Cell): boolean {
  return attributes.includes('n');
}

/** `x`, nothing or both: what a new value inherits from the states that it replaces. */
export function exportStates(binding: Binding): string[] {
  const states = binding.map(({ attributes }) => (attributes.includes('x') ? 'x' : ''));
  return states.length === 1 ? states : [...new Set(states)];
}

/** For an assignment to which `declare -u` and the like may or may not apply. */
export function withOrWithoutAttributes(binding: Binding): Binding {
  const plain = binding
    .filter(({ attributes }) => /[ilucnaA]/.test(attributes))
    .map((cell) => ({ ...cell, attributes: '' }));
  return plain.length > 0 ? [...binding, ...plain] : binding;
}

/** Leaves out the cells that repeat others. */
export function toBinding(cells: readonly Cell[]): Binding {
  return cells.length === 1 ? cells : joinBindings([], cells);
}

/** Returns `left` itself when `right` adds nothing to it. */
export function joinBindings(left: Binding, right: Binding): Binding {
  if (left === right) {
    return left;
  }
  let joined = left;
  for (const cell of right) {
    spend(joined.length / 4);
    const index = joined.findIndex((other) => isSame(cell, other));
    if (index === -1) {
      joined = [...joined, cell];
    } else if (joined[index] !== cell) {
      const other = joined[index]!;
      spend(other.items.length);
      const items = other.items.map((item, at) => ({ ...item, marks: uniteMarks(item.marks, cell.items[at]!.marks) }));
      joined = joined.with(index, { ...other, items });
    }
  }
  return joined.length > mostChoices() ? widenBinding(joined) : joined;
}

export function isSameBinding(left: Binding, right: Binding): boolean {
  return left.length === right.length && left.every((cell) => right.some((other) => isSame(cell, other)));
}

/** Leaves one cell of each kind. With `entirely`, not even a common start is kept. */
export function widenBinding(binding: Binding, entirely = false): Binding {
  const kept = binding.filter((cell) => !hasValue(cell));
  for (const cells of groupBy(binding.filter(hasValue), (cell) => cell.attributes + cell.process).values()) {
    const lists = cells.map(({ items }) => items);
    const items = entirely ? [anyNumberOf(lists.flat())] : widenLists(lists);
    kept.push(cells.length === 1 && !entirely ? cells[0]! : { ...cells[0]!, items, keys: undefined });
  }
  return kept;
}

function hasValue({ items, definition }: Cell): boolean {
  return items.length > 0 && !definition;
}

function isSame(left: Cell, right: Cell): boolean {
  if (left === right) {
    return true;
  }
  spend(left.items.length / 16);
  return (
    left.process === right.process &&
    left.attributes === right.attributes &&
    left.definition?.node.pos === right.definition?.node.pos &&
    left.definition?.unit.text === right.definition?.unit.text &&
    left.items.length === right.items.length &&
    left.items.every(
      ({ text, splits }, index) => text === right.items[index]!.text && !splits === !right.items[index]!.splits,
    ) &&
    left.keys?.join('\0') === right.keys?.join('\0')
  );
}
