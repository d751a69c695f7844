import { toCall } from '../call.ts';
import type { Context, Frame, ShellCall, Status } from '../context.ts';
import {
  ABSENT,
  type Binding,
  type Cell,
  exportStates,
  joinBindings,
  UNTOUCHED,
  widenBinding,
} from '../state/cells.ts';
import { continueJump } from '../state/jumps.ts';
import { FUNCTION, hiddenKey, isHiddenKey, outlivesShell, POSITIONAL } from '../state/keys.ts';
import type { Point } from '../state/store.ts';
import { setArguments, visible } from '../state/variables.ts';
import type { Function as FunctionNode } from '../syntax/parse.ts';
import { literal, type Value } from '../values/value.ts';
import { anyNumberOf, widenLists } from '../values/widen.ts';
import { run } from './statements.ts';

export function defineFunction(node: FunctionNode, context: Context): Status {
  const { unit, process, store, session } = context;
  const key = FUNCTION + node.name.value;
  const binding = visible(key, context);

  const readOnly = binding.filter((cell) => cell.attributes.includes('r'));
  store.set(key, [
    ...readOnly,
    ...exportStates(binding).map((attributes) => ({ items: [], attributes, process, definition: { node, unit } })),
  ]);
  session.findings.links.push(unit.text.slice(node.body.pos, node.body.end));
  if (context.dialect === 'zsh' && ZSH_HOOK.test(node.name.value)) {
    const call = toCall([literal(node.name.value), anyNumberOf([])], { unit, position: node.pos });
    context.shell.inSubshell(context, (inner) => callFunction({ node, unit }, call, inner));
  }
  return true;
}

// zsh calls functions of these names by itself.
const ZSH_HOOK = /^(?:chpwd|zshexit|TRAP[A-Z\d]+)$/;

export function callFunction(
  { node, unit }: NonNullable<Cell['definition']>,
  call: ShellCall,
  context: Context,
): Status {
  const { store } = context;
  const words = limitRecursion(node, call.words, context);
  if (!words) {
    return undefined;
  }
  const depth = (context.frame?.depth ?? 0) + 1;
  const frame: Frame = { node, words, start: store.point, depth, locals: new Set(), outer: context.frame };
  const sources = store.get('BASH_SOURCE');
  if (unit.file !== undefined && unit.file !== context.unit.file) {
    const items = [literal(unit.file), ...sources[0]!.items];
    store.set('BASH_SOURCE', [{ items, attributes: 'a', process: context.process }]);
  }
  const status = withArguments(words, context, () =>
    untilReturn({ ...context, unit, frame, loop: undefined }, (inner) => run(node.body, inner)),
  );
  store.set('BASH_SOURCE', sources);
  for (const name of frame.locals) {
    const saved = store.get(hiddenKey(name, frame.depth));
    const outer = unhide(saved);
    // On a path where `local` did not run, the function changed the outer variable.
    store.set(name, saved.includes(UNTOUCHED) ? joinBindings(outer, store.get(name)) : outer);
    store.set(hiddenKey(name, frame.depth), ABSENT);
  }
  continueJump(context);
  return status;
}

// From the third level of recursion on, whatever has been changing is widened. A level that brings nothing new is the last.
function limitRecursion(
  node: FunctionNode,
  words: readonly Value[],
  { frame, store }: Context,
): readonly Value[] | undefined {
  const active: Frame[] = [];
  for (let outer = frame; outer; outer = outer.outer) {
    if (outer.node === node) {
      active.push(outer);
    }
  }
  if (active.length < 2) {
    return words;
  }
  const latest = active[0]!;
  const widened = widenLists([latest.words, words]);
  const earlier = store.before(latest.start);
  for (const key of store.changedSince(latest.start).filter(isOwn)) {
    store.set(key, widenBinding(joinBindings(earlier.get(key)!, store.get(key))));
  }
  const isSame =
    widened.length === latest.words.length && widened.every(({ text }, index) => text === latest.words[index]!.text);
  return active.length > 2 && isSame && !store.changedSince(latest.start).some(isOwn) ? undefined : widened;
}

function isOwn(key: string): boolean {
  return key !== POSITIONAL && !outlivesShell(key) && !isHiddenKey(key);
}

export function withArguments(words: readonly Value[], context: Context, action: () => Status): Status {
  const outer = context.store.get(POSITIONAL);
  setArguments(words, context);
  const status = action();
  context.store.set(POSITIONAL, outer);
  return status;
}

export function untilReturn(context: Context, action: (inner: Context) => Status): Status {
  const returns: Point[] = [];
  const status = action({ ...context, returns });
  const endsNormally = returns.length === 0;
  context.store.rejoin(returns);
  return endsNormally ? status : undefined;
}

// Under a hidden key, `UNTOUCHED` means that nothing is hidden, so an inherited variable is kept as this.
const WAS_UNTOUCHED: Cell = { items: [], attributes: '', process: -2 };

function unhide(saved: Binding): Binding {
  return saved.filter((cell) => cell !== UNTOUCHED).map((cell) => (cell === WAS_UNTOUCHED ? UNTOUCHED : cell));
}

/** Hides a variable until the function returns. The outer value is kept in the store, so that branches apply to it. */
export function makeLocal(name: string, context: Context): void {
  const { frame, store, process } = context;
  const saved = frame ? store.get(hiddenKey(name, frame.depth)) : [];
  if (!frame || !saved.includes(UNTOUCHED)) {
    return;
  }
  const binding = store.get(name);
  const outer: Binding = binding.map((cell) => (cell === UNTOUCHED ? WAS_UNTOUCHED : cell));
  const mayBeLocal = saved.length > 1;
  frame.locals.add(name);
  const earlier = saved.filter((cell) => cell !== UNTOUCHED);
  store.set(hiddenKey(name, frame.depth), joinBindings(earlier, outer));

  // Until the local gets a value, programs still receive an exported variable that it hides.
  const kept = binding.filter((cell) => mayBeLocal || context.dialect === 'posix' || /[rx]/.test(cell.attributes));
  const unset = exportStates(binding).map((attributes) => ({ items: [], attributes, process }));
  store.set(name, joinBindings(unset, kept));
}

/** Whether `declare -g` or `unset` may reach past a local variable of this name. */
export function isLocal(name: string, frame: Frame | undefined): boolean {
  return frame !== undefined && (frame.locals.has(name) || isLocal(name, frame.outer));
}

/** Lets the hidden variables of this name take on what the visible one holds. */
export function spillLocal(name: string, { frame, store }: Context): void {
  for (let outer = frame; outer; outer = outer.outer) {
    if (outer.locals.has(name)) {
      const key = hiddenKey(name, outer.depth);
      const hidden = unhide(store.get(key));
      // `unset` may have removed the local, so later assignments may reach the outer variable too.
      store.add(key, [...store.get(name), UNTOUCHED]);
      store.add(name, hidden);
    }
  }
}
