import type { Context } from '../context.ts';
import { evaluate, evaluateSource } from '../expand/arithmetic.ts';
import { expandString, expandWords } from '../expand/words.ts';
import { recordAssignment } from '../findings.ts';
import { LIMITS, spendOnList } from '../limits.ts';
import { ABSENT, type Binding, type Cell, isArray, toBinding, UNTOUCHED } from '../state/cells.ts';
import { asArray, readVariable, setString, updateVariable, visible, withString } from '../state/variables.ts';
import type { Assignment, Word } from '../syntax/parse.ts';
import { isKnown } from '../values/holes.ts';
import { concat, EMPTY, joinValues, slice, type Value } from '../values/value.ts';
import { anyNumberOf, asOne, derive } from '../values/widen.ts';
import { runHook } from './hooks.ts';

/** An assignment whose right side has been expanded. `local x=$x` expands before it hides the outer variable. */
export type Expanded = { name: string; append: boolean; position: number; index?: Word } & (
  | { values: Value[] }
  | { lists: Value[][]; keyed: boolean }
);

export function expandAssignment({ name, value, append = false, index, pos }: Assignment, context: Context): Expanded {
  if (value.type === 'Word') {
    return { name, append, position: pos, index, values: expandString(value, context) };
  }
  const keyed = value.elements.some(({ text }) => /^\[.*\]\+?=/s.test(text));
  const lists = keyed
    ? [value.elements.map((element) => asOne(expandString(element, context)))]
    : expandWords(value.elements, context);
  return { name, append, position: pos, lists, keyed };
}

export function assign(assignment: Expanded, context: Context): void {
  const { name, append, position } = assignment;
  const values = 'values' in assignment ? assignment.values : assignment.lists.flat();
  for (const value of values) {
    recordAssignment(name, value, context);
    if (visible(name, context).some(({ attributes }) => attributes.includes('i'))) {
      evaluate(value, position, context);
    }
  }
  const before = context.store.get(name);
  const inherited = append
    ? readVariable(name, context).find(({ attributes }) => attributes === '?')?.items
    : undefined;
  if ('lists' in assignment) {
    updateVariable(name, (cell) => assignment.lists.map((list) => withList(cell, list, assignment, context)), context);
  } else if (assignment.index) {
    assignItem(assignment, assignment.index, context);
  } else {
    const start = (cell: Cell) => (cell === UNTOUCHED ? inherited : cell.items)?.[0] ?? EMPTY;
    const change = (cell: Cell, value: Value): Cell[] => {
      if (!append) {
        return withString(cell, value, context);
      }
      const [joined] = withString(cell, concat(start(cell), value), context);
      // zsh adds a string to an array as one more item.
      const isItem = context.dialect === 'zsh' && cell.attributes.includes('a');
      return isItem ? [joined!, withItem(cell, cell.items.length, value)] : [joined!];
    };
    updateVariable(name, (cell) => values.flatMap((value) => change(cell, value)), context);
  }
  limitGrowth(name, before, context);
  if (name === 'path' && context.dialect === 'zsh') {
    const paths = visible(name, context).map(({ items }) => joinValues(items, ':'));
    setString('PATH', paths, context);
  }
  runHook(name, values, position, context);
}

// Each addition copies what is there, so a variable that is added to without end would take quadratic time.
function limitGrowth(name: string, before: Binding, { store, session }: Context): void {
  const binding = store.get(name);
  if (before === ABSENT || name === 'PATH' || sizeOf(binding) <= sizeOf(before)) {
    return;
  }
  const count = ((session.additions ??= new Map()).get(name) ?? 0) + 1;
  session.additions.set(name, count);
  // Once it has been widened, its latest few additions are all the detail that is left.
  if (count >= LIMITS.additions && count % 16 === 0 && sizeOf(binding) > LIMITS.additions) {
    const collapse = (cell: Cell): Cell => {
      const item = { ...derive(cell.items, `$${name}`, 'computed'), splits: isArray(cell) };
      return { ...cell, items: [item], keys: undefined };
    };
    store.set(name, toBinding(binding.map((cell) => (cell.items.length > 0 ? collapse(cell) : cell))));
  }
}

function sizeOf(binding: Binding): number {
  return binding.reduce((size, { items }) => size + items.length + (items[0]?.text.length ?? 0), 0);
}

// Arrays are not inherited, so appending to one that the command has not set starts from nothing.
function withList(
  cell: Cell,
  list: Value[],
  { append, keyed, position }: Expanded & { keyed: boolean },
  context: Context,
): Cell {
  const isTable = cell.attributes.includes('A');
  const attributes = asArray(cell.attributes);
  let result: Cell = append
    ? { ...cell, attributes }
    : { items: [], attributes, process: 0, keys: isTable ? [] : undefined };
  if (!keyed && !isTable) {
    spendOnList(result.items);
    return { ...result, items: result.items.concat(list) };
  }
  for (const element of list) {
    const end = element.text[0] === '[' ? element.text.indexOf(']=') : -1;
    const key = slice(element, 1, Math.max(end, 1));
    const subscript = isTable ? key.text : evaluate(key, position, context);
    result = end === -1 ? withItem(result, undefined, element) : withItem(result, subscript, slice(element, end + 2));
  }
  return result;
}

function assignItem({ name, append, values }: Expanded & { values: Value[] }, index: Word, context: Context): void {
  const isTable = readVariable(name, context).every(({ attributes }) => attributes.includes('A'));
  const keys = isTable ? expandString(index, context).map(({ text }) => text) : [evaluateSource(index, context)];
  const key = keys.length === 1 && !append && (isTable || context.dialect !== 'zsh') ? keys[0] : undefined;
  updateVariable(name, (cell) => values.map((value) => withItem(cell, key, value)), context);
}

/** Sets one item. An array with gaps or with unknown keys is not modelled, and becomes any number of its values. */
function withItem({ items, keys, attributes: old }: Cell, key: string | number | undefined, value: Value): Cell {
  const attributes = asArray(old);
  const item = { text: value.text, marks: value.marks };
  spendOnList(items);
  spendOnList(keys ?? []);
  const tableKeys = items.length === 0 ? [] : keys;
  if (typeof key === 'string' && tableKeys && isKnown(key)) {
    const index = tableKeys.indexOf(key);
    return index === -1
      ? { items: [...items, item], keys: [...tableKeys, key], attributes, process: 0 }
      : { items: items.with(index, item), keys, attributes, process: 0 };
  }
  const isListed = () => !old.includes('A') && !items.some(({ splits }) => splits);
  if (typeof key === 'number' && key >= 0 && key <= items.length && isListed()) {
    return { items: items.toSpliced(key, 1, item), attributes, process: 0 };
  }
  return { items: [anyNumberOf([...items, item])], attributes, process: 0 };
}
