import type { Context } from '../context.ts';
import { literal } from '../values/value.ts';
import { limitChoices } from '../values/widen.ts';
import { ABSENT, joinBindings } from './cells.ts';
import { currentFolders, isFolder, resolvePath, setFolders } from './folders.ts';
import { LEFT_FOLDERS } from './keys.ts';
import { ownValues, setString } from './variables.ts';

/** Changes the working folder to any one of `names`. */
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
