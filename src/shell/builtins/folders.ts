import type { Call, Context, Status } from '../context.ts';
import { recordInvocation } from '../findings.ts';
import { spendOnList } from '../limits.ts';
import { ABSENT, joinBindings } from '../state/cells.ts';

import { print } from '../state/files.ts';
import { currentFolders, isFolder, LEFT_FOLDERS, resolvePath, setFolders, unknownFolder } from '../state/folders.ts';
import { ownValues, readVariable, setString } from '../state/variables.ts';

import { literal } from '../values/value.ts';
import { limitChoices } from '../values/widen.ts';
import { readOptions } from './options.ts';

const PUSHED = '.pushed';

export function changeFolder(call: Call, context: Context): Status {
  const { store } = context;
  recordInvocation(call, context);
  const [operand] = readOptions(call.words).operands;
  const variable = operand ? operand.text === '-' && 'OLDPWD' : 'HOME';
  const names = variable ? readVariable(variable, context).map(({ items }) => items[0]?.text ?? '.') : [operand!.text];
  if (call.program === 'pushd') {
    const [depth] = store.get(PUSHED);
    const stack = store.get(PUSHED).length === 1 ? depth!.items : [];
    spendOnList(stack);
    const folders = currentFolders(context);
    store.set(PUSHED, [
      { items: [...stack, literal(folders.length === 1 ? folders[0]! : unknownFolder())], attributes: '', process: 0 },
    ]);
  }
  enter(names, context);
  return undefined;
}

export function enter(names: readonly string[], context: Context): void {
  const { store } = context;
  const old = currentFolders(context);
  const searched = ownValues('CDPATH', context).flatMap(({ text }) => text.split(':'));
  const bases = [...old, ...searched.flatMap((base) => old.map((folder) => resolvePath(folder, base)))];
  const folders = limitChoices(names.flatMap((name) => bases.map((base) => literal(resolvePath(base, name))))).map(
    ({ text }) => text,
  );

  const left = store.get(LEFT_FOLDERS);
  if (context.remote || !folders.every((folder) => isFolder(folder, context))) {
    setFolders(old, context, LEFT_FOLDERS);
    store.set(LEFT_FOLDERS, joinBindings(left, store.get(LEFT_FOLDERS)));
  }
  setFolders(folders, context);
  setString('OLDPWD', old.map(literal), context);
  store.set('PWD', ABSENT);
}

export function popFolder(_call: Call, context: Context): Status {
  const cells = context.store.get(PUSHED);
  context.store.set(
    PUSHED,
    joinBindings(
      [],
      cells.map((cell) => ({ ...cell, items: cell.items.slice(0, -1) })),
    ),
  );
  enter(
    cells.map(({ items }) => items.at(-1)?.text ?? '.'),
    context,
  );
  return undefined;
}

export function printFolder(_call: Call, context: Context): Status {
  print(
    currentFolders(context).map((folder) => literal(`${folder}\n`)),
    context,
  );
  return undefined;
}
