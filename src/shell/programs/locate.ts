// Finds what a file name stands for, on disk or among the files that the command has written.
import type { Context } from '../context.ts';
import { noteOpened } from '../languages/source-digest.ts';
import { spend } from '../limits.ts';
import { UNTOUCHED } from '../state/cells.ts';
import { fileKind, readText, realPath } from '../state/disk.ts';
import { descriptorOf, fileContents, withFileContents } from '../state/files.ts';
import { resolvePaths } from '../state/folders.ts';
import { expandGlob } from '../state/globs.ts';
import { fileKey } from '../state/keys.ts';
import { ownValues } from '../state/variables.ts';
import type { AnalysisOptions } from '../types.ts';
import { HOLE, HOLE_START, holesIn, isKnown } from '../values/holes.ts';
import { literal, type Value } from '../values/value.ts';
import { findMade, type Made } from './files/made.ts';

export type FoundScript = { path: string; made?: Made | undefined } & (
  | { kind: 'text'; text: string }
  | { kind: 'written'; content: Value }
  /** `opaque` is a compiled program, a device, or a file that cannot be opened. `unknown` has no known local path. */
  | { kind: 'missing' | 'opaque' | 'unknown' }
);

export function locateFile(name: string, context: Context): FoundScript[] {
  if (descriptorOf(name) !== undefined || name === '/dev/null') {
    return fileContents(name, context).map((content) => ({ kind: 'written', path: name, content }));
  }
  const found = resolvePaths(name, context)
    .flatMap((pattern) => expandGlob(pattern, context))
    .flatMap((file) => [file, ...findOriginals(file, context)])
    .flatMap((file) => locatePath(file, context));
  // Several folders are tried in case a `cd` fails. A file in any of them is the one that was meant.
  const present = found.filter(({ kind, made }) => kind !== 'missing' || made);
  return present.length > 0 ? present : found.slice(0, 1);
}

/** The files that a copy of a whole folder may have put in this one's place. */
function findOriginals(file: string, { session: { copies = [] } }: Context): string[] {
  spend(copies.length);
  return copies.filter(({ to }) => file.startsWith(`${to}/`)).map(({ from, to }) => from + file.slice(to.length));
}

export function locatePath(file: string, context: Context): FoundScript[] {
  return context.store.get(fileKey(file)).map((cell): FoundScript => {
    if (cell !== UNTOUCHED) {
      noteOpened(file, cell.items[0]!.text, context);
      return { kind: 'written', path: file, content: cell.items[0]! };
    }
    const found = locateOnDisk(file, context);
    if (found.kind === 'text') {
      noteOpened(file, found.text, context);
    }
    return found.kind === 'opaque' ? found : { ...found, made: findMade(file, found.kind === 'text', context) };
  });
}

function locateOnDisk(file: string, context: Context): FoundScript {
  // The folder from `which` or `mktemp -d` hides nothing: one is the PATH, and the other starts empty.
  if (IN_ONE_FOLDER.test(file) && holesIn(file)[0]!.origin === 'trusted' && !context.remote) {
    return { kind: 'missing', path: file };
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
}

const IN_ONE_FOLDER = new RegExp(`^(?:/tmp/)?${HOLE_START}./[^${HOLE_START}]*$`);
const SYSTEM_FOLDER = /^(?:\/usr(?:\/local)?|\/opt\/homebrew)?\/s?bin\/[^/]+$/;

export function isSystemPath(file: string): boolean {
  return SYSTEM_FOLDER.test(file);
}

/** Looks for a bare name in the folders that the command or the tool call put on the PATH. */
export function searchPath(name: string, context: Context): FoundScript[] {
  const values = ownValues('PATH', context);
  if (values.length === 0) {
    return [];
  }
  return [...new Set(values.flatMap(({ text }) => text.split(':')))]
    .filter((folder) => isKnown(folder) && !isSystemPath(`${folder}/${name}`))
    .flatMap((folder) => locateFile(`${folder || '.'}/${name}`, context))
    .filter(({ kind }) => kind !== 'missing' && kind !== 'unknown');
}

// Tools that a package manager installed are not the operator's scripts.
const INSTALLED = /\/(?:node_modules|site-packages|Cellar|pipx|uv|\.?venv|nix)\//;

/** Looks for a bare name in those folders of the inherited PATH where people keep their own scripts and links. */
export function findOwnProgram(name: string, { home, inheritedEnv }: AnalysisOptions): string | undefined {
  const own = [`${home}/bin`, `${home}/.local/bin`, `${home}/scripts`, '/usr/local/bin'];
  const file = (inheritedEnv?.['PATH']?.split(':') ?? [])
    .filter((folder) => own.includes(folder))
    .map((folder) => `${folder}/${name}`)
    .find((each) => fileKind(each) === 'file');
  return file === undefined || INSTALLED.test(realPath(file)) ? undefined : file;
}

export function searchOwnFolders(name: string, context: Context): FoundScript[] {
  const file = context.remote || !isKnown(name) ? undefined : findOwnProgram(name, context.session.options);
  return file === undefined ? [] : locatePath(file, context);
}

/** The content of a file, with what the command copied into it filled in. */
export function contentOf(file: FoundScript, context: Context): Value | undefined {
  if (file.kind === 'written') {
    return withFileContents(file.content, context);
  }
  return file.kind === 'text' ? literal(file.text) : undefined;
}

export function textOf(file: FoundScript, context: Context): string | undefined {
  return contentOf(file, context)?.text;
}

/** Names a file for a person. Unknown stretches are left out, since what was typed there could hold a secret. */
export function describeFile(file: string): string {
  return file.replace(HOLE, '…').slice(-200);
}
