// Finds what a file name stands for, on disk or among the files that the command has written.
import path from 'node:path';
import type { Context } from '../context.ts';
import { spend } from '../limits.ts';
import { UNTOUCHED } from '../state/cells.ts';
import { fileKind, listFolder, readText } from '../state/disk.ts';
import { descriptorOf, fileContents, fileKey } from '../state/files.ts';
import { resolvePaths } from '../state/folders.ts';
import { ownValues } from '../state/variables.ts';
import { holesIn, isKnown } from '../values/holes.ts';
import { mayBe } from '../values/patterns.ts';
import type { Value } from '../values/value.ts';

export type Located =
  | { kind: 'text'; path: string; text: string }
  | { kind: 'written'; path: string; content: Value }
  /** `opaque` is a compiled program, a device, or a file that cannot be opened. `unknown` has no known local path. */
  | { kind: 'missing' | 'opaque' | 'unknown'; path: string };

export function locateFile(name: string, context: Context): Located[] {
  if (descriptorOf(name) !== undefined || name === '/dev/null') {
    return fileContents(name, context).map((content) => ({ kind: 'written', path: name, content }));
  }
  const found = resolvePaths(name, context)
    .flatMap((pattern) => expandGlob(pattern, context))
    .flatMap((file) => [file, ...findOriginals(file, context)])
    .flatMap((file) => locatePath(file, context));
  // Several folders are tried in case a `cd` fails. A file in any of them is the one that was meant.
  return found.some(({ kind }) => kind !== 'missing')
    ? found.filter(({ kind }) => kind !== 'missing')
    : found.slice(0, 1);
}

/** The files that a copy of a whole folder may have put in this one's place. */
function findOriginals(file: string, { session: { copies = [] } }: Context): string[] {
  spend(copies.length);
  return copies.filter(({ to }) => file.startsWith(`${to}/`)).map(({ from, to }) => from + file.slice(to.length));
}

export function locatePath(file: string, context: Context): Located[] {
  return context.store.get(fileKey(file)).map((cell): Located => {
    if (cell !== UNTOUCHED) {
      return { kind: 'written', path: file, content: cell.items[0]! };
    }
    if (context.remote || !isKnown(file)) {
      return { kind: 'unknown', path: file };
    }
    const kind = fileKind(file);
    const text = kind === 'file' ? readText(file, context) : undefined;
    if (text !== undefined) {
      return { kind: 'text', path: file, text };
    }
    return { kind: kind === 'missing' || kind === 'folder' ? 'missing' : 'opaque', path: file };
  });
}

const SYSTEM_FOLDER = /^(?:\/usr(?:\/local)?|\/opt\/homebrew)?\/s?bin\/[^/]+$/;

export function isSystemPath(file: string): boolean {
  return SYSTEM_FOLDER.test(file);
}

/** Looks for a bare name in the folders that the command or the tool call put on the PATH. */
export function searchPath(name: string, context: Context): Located[] {
  const folders = ownValues('PATH', context).flatMap(({ text }) => text.split(':'));
  return [...new Set(folders)]
    .filter((folder) => isKnown(folder) && !isSystemPath(`${folder}/${name}`))
    .flatMap((folder) => locateFile(`${folder || '.'}/${name}`, context))
    .filter(({ kind }) => kind !== 'missing' && kind !== 'unknown');
}

function expandGlob(pattern: string, context: Context): string[] {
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
export function matchNames(folder: string, name: string, { session }: Context): string[] {
  const written = [...(session.writtenNames?.values() ?? [])]
    .flatMap((keys) => [...keys])
    .filter((key) => path.dirname(key.slice(1)) === folder);
  spend(session.writtenNames?.size ?? 0);
  const names = new Set([...listFolder(folder), ...written.map((key) => path.basename(key))]);
  return [...names].filter((candidate) => mayBe(name, candidate));
}
