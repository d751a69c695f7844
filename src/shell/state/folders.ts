import path from 'node:path';
import type { Context } from '../context.ts';
import { spend } from '../limits.ts';
import { holeAt, holeText, isKnown } from '../values/holes.ts';
import { literal } from '../values/value.ts';
import { ABSENT, cellOf, UNTOUCHED } from './cells.ts';
import { fileKind } from './disk.ts';
import { FOLDER, folderKey, LEFT_FOLDERS } from './keys.ts';

/** The possible working folders. An unknown one has holes. */
export function currentFolders({ store, session }: Context): string[] {
  return store.get(FOLDER).map((cell) => cell.items[0]?.text ?? session.options.cwd ?? unknownFolder());
}

/** The folders under `LEFT_FOLDERS` or `OTHER_FOLDERS`. */
export function listFolders(key: string, { store }: Context): string[] {
  return store
    .get(key)
    .filter((cell) => cell !== UNTOUCHED)
    .map(({ items }) => items[0]!.text);
}

export function unknownFolder(): string {
  return holeText({ typed: '$PWD', origin: 'inherited' });
}

export function setFolders(folders: readonly string[], { store }: Context, key = FOLDER): void {
  store.set(key, folders.length === 0 ? ABSENT : [...new Set(folders)].map((folder) => cellOf([literal(folder)])));
}

/** Every path that a file name may stand for. */
export function resolvePaths(name: string, context: Context): string[] {
  const paths = currentFolders(context)
    .concat(listFolders(LEFT_FOLDERS, context))
    .map((folder) => resolvePath(folder, name));
  return paths.length === 1 ? paths : [...new Set(paths)];
}

/** The one of those that is taken where several cannot be followed. */
export function firstPath(name: string, context: Context): string {
  return resolvePaths(name, context)[0]!;
}

// Most paths need no tidying, which is slow.
const UNTIDY = path.sep === '/' ? /(?:^|\/)\.\.?(?:\/|$)|\/\/|^$/ : /^/;

export function resolvePath(folder: string, name: string): string {
  spend((folder.length + name.length) / 8);
  const standsAlone =
    path.isAbsolute(name) || (!isKnown(name.slice(0, 1)) && holeAt(name).origin !== 'glob' && name.includes('/'));
  const whole = standsAlone ? name : `${folder}/${name}`;
  const joined = UNTIDY.test(whole) ? path.normalize(whole) : whole;
  return joined.length > 1 && joined.endsWith('/') ? joined.slice(0, -1) : joined;
}

/** Whether a folder is on disk, or was made by the command. */
export function isFolder(folder: string, { store }: Context): boolean {
  return store.get(folderKey(folder))[0] !== UNTOUCHED || (isKnown(folder) && fileKind(folder) === 'folder');
}
