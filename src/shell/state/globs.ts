import path from 'node:path';
import type { Context } from '../context.ts';
import { spend } from '../limits.ts';
import { holesIn, isKnown } from '../values/holes.ts';
import { mayBe } from '../values/patterns.ts';
import { listFolder } from './disk.ts';
import { pathOfKey } from './keys.ts';

/** The files that a path with wildcards stands for. Any other path stands for itself. */
export function expandGlob(pattern: string, context: Context): string[] {
  if (isKnown(pattern) || context.remote || holesIn(pattern).some(({ origin }) => origin !== 'glob')) {
    return [pattern];
  }
  let files = ['/'];
  for (const segment of pattern.split('/')) {
    files = files.flatMap((folder) =>
      (isKnown(segment) ? [segment] : matchNames(folder, segment, context)).map((name) => path.join(folder, name)),
    );
  }
  return files;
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
