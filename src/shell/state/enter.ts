import type { Context } from '../context.ts';
import { literal } from '../values/value.ts';
import { limitChoices } from '../values/widen.ts';
import { ABSENT } from './cells.ts';
import { currentFolders, isFolder, listFolders, resolvePath, setFolders } from './folders.ts';
import { LEFT_FOLDERS, OTHER_FOLDERS } from './keys.ts';
import type { Point } from './store.ts';
import { ownValues, setString } from './variables.ts';

/** Changes the working folder to any one of `names`. Returns the state in which that has surely worked. */
export function enter(names: readonly string[], context: Context): Point {
  const { store } = context;
  const old = currentFolders(context);
  const others = listFolders(OTHER_FOLDERS, context);
  const searched = ownValues('CDPATH', context).flatMap(({ text }) => text.split(':'));
  const from = (bases: string[]) => limit(names.flatMap((name) => bases.map((base) => resolvePath(base, name))));
  const folders = from([...old, ...searched.flatMap((base) => old.map((folder) => resolvePath(folder, base)))]);
  const instead = from(others).filter((folder) => !folders.includes(folder) && isFolder(folder, context));
  const mayFail = context.remote || !folders.every((folder) => isFolder(folder, context));

  if (mayFail) {
    setFolders(limit([...listFolders(LEFT_FOLDERS, context), ...old]), context, LEFT_FOLDERS);
  }
  setFolders(folders, context);
  setFolders(instead, context, OTHER_FOLDERS);
  setString('OLDPWD', old.map(literal), context);
  store.set('PWD', ABSENT);
  const entered = store.point;
  if (mayFail) {
    setFolders(limit([...others, ...old, ...instead]), context, OTHER_FOLDERS);
  }
  return entered;
}

function limit(folders: readonly string[]): string[] {
  return limitChoices([...new Set(folders)].map(literal)).map(({ text }) => text);
}
