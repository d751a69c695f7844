import type { Context } from '../context.ts';
import { nested, spendOnList } from '../limits.ts';
import { holeText, isKnown } from '../values/holes.ts';
import { literal, madeFrom, unknown, unknownNumber, type Value } from '../values/value.ts';
import { anyNumberOf, derive } from '../values/widen.ts';
import {
  ABSENT,
  type Binding,
  type Cell,
  exportStates,
  isArray,
  isReference,
  joinBindings,
  UNTOUCHED,
} from './cells.ts';
import { currentFolders } from './folders.ts';
import { EXPORT_ALL, isHiddenKey, NAME, POSITIONAL } from './keys.ts';

const NUMBERS = /^(?:[?$!]|S?RANDOM|SECONDS|BASH_SUBSHELL|LINENO|BASHPID|PPID|E?UID|EPOCHSECONDS|OPTIND)$/;
// The shell sets these itself, whatever the command gave them.
const SHELL_OWNED = /^(?:_|BASH_REMATCH|BASH_COMMAND|BASH_EXECUTION_STRING|BASH_ARGV|FUNCNAME|PIPESTATUS|DIRSTACK)$/;

/** The cells that this shell can see under a key, with `UNTOUCHED` for those that it cannot. */
export function visible(key: string, { store, session, process, barrier }: Context): Binding {
  const volatile = session.volatile?.get(key);
  const binding = volatile ? joinBindings(store.get(key), volatile) : store.get(key);
  if (process === 0 || binding === ABSENT) {
    return binding;
  }
  // An array cannot be exported, whatever its attributes say.
  const isVisible = (cell: Cell) =>
    cell.process === process || (cell.process >= barrier && cell.attributes.includes('x') && !isArray(cell));
  return binding.every(isVisible) ? binding : [...new Set(binding.map((cell) => (isVisible(cell) ? cell : UNTOUCHED)))];
}

/** The possible states of a variable, through name references. */
export function readVariable(name: string, context: Context): Cell[] {
  const cells: Cell[] = [];
  for (const cell of visible(name, context)) {
    if (cell === UNTOUCHED || SHELL_OWNED.test(name) || NUMBERS.test(name)) {
      cells.push(
        ...inherit(name, context).map((item) => ({ items: [item], attributes: '?', process: context.process })),
      );
    } else if (isReference(cell) && cell.items.length > 0) {
      const target = cell.items[0]!;
      const isName = NAME.test(target.text);
      cells.push(
        ...(isName
          ? nested(() => readVariable(target.text, context))
          : [{ ...cell, items: [anyValue(target, context)] }]),
      );
    } else {
      cells.push(cell);
    }
  }
  return cells;
}

/** The possible strings of a variable that the command or the tool call set. */
export function ownValues(name: string, context: Context): Value[] {
  return visible(name, context)
    .map(({ items }) => items[0])
    .filter((item) => item !== undefined);
}

/** The value of a variable whose name is not known. */
export function anyValue(name: Value, { session }: Context): Value {
  const { secretVariables } = session.options;
  const secrets = secretVariables?.length ? secretVariables : undefined;
  return derive([name, unknown({ typed: '…', origin: 'opaque', secrets })], '…');
}

/** Whether a variable that the command never assigns may still not be as it was inherited. */
export function isSetByShell(name: string): boolean {
  return /^(?:(?:OLD)?PWD|IFS|SHELL|BASH)$/.test(name) || SHELL_OWNED.test(name) || NUMBERS.test(name);
}

function inherit(name: string, context: Context): Value[] {
  const { home, secretVariables, inheritedEnv } = context.session.options;
  if (name === 'HOME' && home !== undefined && !context.remote) {
    return [literal(home)];
  }
  if (name === 'PWD') {
    return currentFolders(context).map(literal);
  }
  if (name === 'IFS') {
    return [literal(' \t\n')];
  }
  if (name === 'SHELL' || name === 'BASH' || name === '0') {
    const path = literal(`${holeText({ typed: '…', origin: 'inherited', plain: true })}/bash`);
    return name === '0' ? [literal('bash'), path] : [path];
  }
  if (SHELL_OWNED.test(name)) {
    const recent =
      name === 'FUNCNAME'
        ? (context.frame?.node.name.value ?? '')
        : (context.session.findings.invocations.at(-1)?.arguments.at(-1)?.text ?? '');
    const origin = name === '_' || name === 'FUNCNAME' ? 'opaque' : 'computed';
    return [{ ...derive([literal(recent)], `$${name}`, origin), splits: true }];
  }
  if (NUMBERS.test(name)) {
    return [unknownNumber(`$${name}`)];
  }
  const secrets = secretVariables?.includes(name) ? [name] : undefined;
  // The value stays unknown, but one that is a single word does not shift the words after it.
  const value = context.elsewhere || context.barrier > 0 ? undefined : inheritedEnv?.[name];
  const plain = typeof value === 'string' && /^\w[\w.:/@+-]*$/.test(value);
  return [unknown({ typed: `$${name}`, origin: 'inherited', secrets, plain })];
}

/** Changes a variable. `update` gives the cells that replace each present one. */
export function updateVariable(name: string, update: (cell: Cell) => Cell[], context: Context): void {
  const binding = visible(name, context);
  let updated: Binding = [];
  for (const cell of binding) {
    let cells: Binding;
    if (isReference(cell) && cell.items.length > 0) {
      updateTarget(cell.items[0]!, update, binding.length > 1, context);
      cells = [cell];
    } else {
      const changed = update(cell).flatMap((next) => applyAttributes(next, context));
      cells = cell.attributes.includes('r') ? [cell] : changed;
    }
    updated = updated.length === 0 && cells.length === 1 ? cells : joinBindings(updated, cells);
  }
  setBinding(name, updated, context);
}

export function setBinding(name: string, binding: Binding, { store }: Context): void {
  if (NAME.test(name) && binding.some(({ attributes }) => attributes.includes('x') || attributes === 'U')) {
    store.exported.add(name);
  }
  store.set(name, binding);
}

function updateTarget(target: Value, update: (cell: Cell) => Cell[], perhaps: boolean, context: Context): void {
  if (NAME.test(target.text)) {
    nested(() => updateVariable(target.text, perhaps ? (cell) => [cell, ...update(cell)] : update, context));
  } else {
    forgetVariables(context);
  }
}

function applyAttributes(cell: Cell, { process, store }: Context): Cell[] {
  if (cell === UNTOUCHED) {
    return [cell];
  }
  let { items, attributes } = cell;
  if (attributes.includes('i')) {
    spendOnList(items);
    items = items.map((item) => (/^[1-9]\d*$/.test(item.text) ? item : unknownNumber('…')));
  } else if (/[luc]/.test(attributes)) {
    items = items.map((item) => changeCase(item, attributes));
  }
  // `U` marks a variable that was unset, which matters to a program's environment only until it is set again.
  attributes = items.length > 0 ? attributes.replace('U', '') : attributes;
  return store.get(EXPORT_ALL).map((option) => {
    const exports = option !== UNTOUCHED && !attributes.includes('x');
    return { items, attributes: exports ? `${attributes}x` : attributes, process, keys: cell.keys };
  });
}

function changeCase(item: Value, attributes: string): Value {
  if (!isKnown(item.text) || attributes.includes('c')) {
    return { ...derive([item], '…', isKnown(item.text) ? 'computed' : 'trusted'), splits: item.splits };
  }
  return madeFrom([item], attributes.includes('l') ? item.text.toLowerCase() : item.text.toUpperCase());
}

/** Gives a variable one of these strings. */
export function setString(name: string, values: readonly Value[], context: Context): void {
  updateVariable(name, (cell) => values.flatMap((value) => withString(cell, value, context)), context);
}

/** A string replaces the first item of an array in bash, and the whole array in zsh. */
export function withString(cell: Cell, value: Value, { dialect }: Context): Cell[] {
  const cells = [withFirstItem(cell, value)];
  if (dialect === 'zsh' && isArray(cell)) {
    cells.push(withFirstItem({ ...cell, items: [], attributes: cell.attributes.replace(/[aA]/g, '') }, value));
  }
  return cells;
}

function withFirstItem({ items, attributes }: Cell, value: Value): Cell {
  const first = { text: value.text, marks: value.marks };
  if (attributes.includes('A') || (attributes.includes('a') && items[0]?.splits)) {
    return { items: [anyNumberOf([first, ...items])], attributes, process: 0 };
  }
  spendOnList(items);
  return { items: items.length > 1 ? items.with(0, first) : [first], attributes, process: 0 };
}

export function setList(name: string, lists: ReadonlyArray<readonly Value[]>, context: Context): void {
  const update = (cell: Cell) => lists.map((items) => ({ items, attributes: asArray(cell.attributes), process: 0 }));
  updateVariable(name, update, context);
}

/** After code that was not read, any variable may hold anything. */
export function forgetVariables(context: Context): void {
  const { store, process, session } = context;
  if (context.skimming) {
    return;
  }
  const { forgotten } = session;
  for (const name of forgotten?.process === process ? store.before(forgotten.point).keys() : store.keys()) {
    if (NAME.test(name) || name === POSITIONAL || (isHiddenKey(name) && store.get(name) !== ABSENT)) {
      const anything = { ...unknown({ typed: `$${name}`, origin: 'opaque' }), splits: true };
      const cells = exportStates(store.get(name)).map((attributes) => ({ items: [anything], attributes, process }));
      store.add(name, cells);
    }
  }
  session.forgotten = { point: store.point, process };
}

export function asArray(attributes: string): string {
  return /[aA]/.test(attributes) ? attributes : `${attributes}a`;
}

export function setArguments(items: readonly Value[], { store, process }: Context): void {
  store.set(POSITIONAL, [{ items, attributes: '', process }]);
}
