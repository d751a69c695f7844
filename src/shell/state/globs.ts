import path from 'node:path';
import type { Context } from '../context.ts';
import { spend } from '../limits.ts';
import { afterHole, holeAt, holesIn, isKnown } from '../values/holes.ts';
import { mayBe } from '../values/patterns.ts';
import { fileKind, isLink, listFolder } from './disk.ts';
import { pathOfKey } from './keys.ts';

/** How the hole is typed that stands for any number of folders, none included. */
export const ANY_FOLDERS = '**/';

/** The files that a path with wildcards stands for. Any other path stands for itself. */
export function expandGlob(pattern: string, context: Context): string[] {
  if (isKnown(pattern) || context.remote || holesIn(pattern).some(({ origin }) => origin !== 'glob')) {
    return [pattern];
  }
  let files = ['/'];
  for (const part of pattern.split('/')) {
    const isDeep = afterHole(part) !== undefined && holeAt(part).typed === ANY_FOLDERS;
    const segment = isDeep ? afterHole(part)! : part;
    files = (isDeep ? withSubfolders(files) : files).flatMap((folder) =>
      (isKnown(segment) ? [segment] : matchNames(folder, segment, context)).map((name) => path.join(folder, name)),
    );
  }
  return files;
}

function withSubfolders(roots: readonly string[]): string[] {
  const folders = [...roots];
  for (const folder of folders) {
    const inside = listFolder(folder).flatMap((name) => (name[0] === '.' ? [] : path.join(folder, name)));
    folders.push(...inside.filter((file) => fileKind(file) === 'folder' && !isLink(file)));
  }
  return folders;
}

/** The names in a folder, written ones included, that a partly known name could be. */
function matchNames(folder: string, name: string, { session }: Context): string[] {
  const written = [...(session.writtenNames?.values() ?? [])]
    .flatMap((keys) => [...keys])
    .filter((key) => path.dirname(pathOfKey(key)) === folder);
  spend(session.writtenNames?.size ?? 0);
  const names = new Set([...listFolder(folder), ...written.map((key) => path.basename(key))]);
  return [...names].filter((candidate) => mayBe(name, candidate));
}
