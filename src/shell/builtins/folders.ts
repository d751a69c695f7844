import type { Context, ShellCall } from '../context.ts';
import { recordInvocation } from '../findings.ts';
import { spendOnList } from '../limits.ts';
import { cellOf, toBinding } from '../state/cells.ts';
import { enter } from '../state/enter.ts';
import { print } from '../state/files.ts';
import { currentFolders, unknownFolder } from '../state/folders.ts';
import { PUSHED_FOLDERS } from '../state/keys.ts';
import { readVariable } from '../state/variables.ts';
import { readOptions } from '../values/options.ts';
import { literal } from '../values/value.ts';

export function changeFolder(call: ShellCall, context: Context): undefined {
  const { store } = context;
  recordInvocation(call, context);
  const [operand] = readOptions(call.words).operands;
  const variable = operand ? operand.text === '-' && 'OLDPWD' : 'HOME';
  const names = variable ? readVariable(variable, context).map(({ items }) => items[0]?.text ?? '.') : [operand!.text];
  if (call.program === 'pushd') {
    const stacks = store.get(PUSHED_FOLDERS);
    const stack = stacks.length === 1 ? stacks[0]!.items : [];
    spendOnList(stack);
    const folders = currentFolders(context);
    store.set(PUSHED_FOLDERS, [cellOf([...stack, literal(folders.length === 1 ? folders[0]! : unknownFolder())])]);
  }
  context.session.outcome = { place: call.place, succeeded: enter(names, context) };
}

export function popFolder(_call: ShellCall, context: Context): undefined {
  const cells = context.store.get(PUSHED_FOLDERS);
  context.store.set(PUSHED_FOLDERS, toBinding(cells.map((cell) => ({ ...cell, items: cell.items.slice(0, -1) }))));
  const pushed = cells.map(({ items }) => items.at(-1)?.text ?? '.');
  enter(pushed, context);
}

export function printFolder(_call: ShellCall, context: Context): undefined {
  const lines = currentFolders(context).map((folder) => literal(`${folder}\n`));
  print(lines, context);
}
