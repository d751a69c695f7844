// A clone, a checkout or an archive puts files in place that the command does not name, so the disk cannot show them yet.
import path from 'node:path';
import type { Context } from '../../context.ts';
import { spend } from '../../limits.ts';
import { cellOf, UNTOUCHED } from '../../state/cells.ts';
import { resolvePaths } from '../../state/folders.ts';
import { fileKey } from '../../state/keys.ts';
import { literal } from '../../values/value.ts';

/** `within` says that one script both makes the file and runs it, so that two calls would not help. */
export type Made = { within: boolean };

const EVERY_FILE = '/**';
const NEW_FILES = '/**+';
// Installed packages are no part of a repository or an archive.
const INSTALLED = /\/(?:node_modules|\.?venv)\//;

/** Notes that files may appear at or under a path, and whether those that are there may be replaced. */
export function noteMade(name: string, replaces: boolean, context: Context): void {
  const { store, session } = context;
  for (const root of context.remote ? [] : resolvePaths(name, context)) {
    const key = fileKey(root + (replaces ? EVERY_FILE : NEW_FILES));
    store.add(key, [cellOf([literal(outermostScript(context) ?? '')])]);
  }
  session.unseenWrites ??= [];
}

export function findMade(file: string, exists: boolean, context: Context): Made | undefined {
  if (!context.session.unseenWrites || INSTALLED.test(file)) {
    return undefined;
  }
  const makers = listKeys(file, exists)
    .flatMap((key) => context.store.get(key))
    .filter((cell) => cell !== UNTOUCHED)
    .map(({ items }) => items[0]!.text);
  spend(file.length / 4);
  const script = outermostScript(context);
  return makers.length > 0 ? { within: makers.every((maker) => maker === script) } : undefined;
}

/** Returns a test, for use after the analysis, of whether a file may by now differ from the one on disk. */
export function rememberMade({ store }: Context): (file: string) => boolean {
  const { point } = store;
  return (file) => listKeys(file, true).some((key) => store.fileAt(key, point)?.some((cell) => cell !== UNTOUCHED));
}

function listKeys(file: string, exists: boolean): string[] {
  const keys: string[] = [];
  for (let root = file, last = ''; root !== last; last = root, root = path.dirname(root)) {
    keys.push(fileKey(root + EVERY_FILE), ...(exists ? [] : [fileKey(root + NEW_FILES)]));
  }
  return keys;
}

/** The file that the command itself started, while it or anything that it starts is being followed. */
export function outermostScript({ expanding }: Context): string | undefined {
  return expanding.find((name) => path.isAbsolute(name));
}

/** Notes a program that may make any file, and change those that `text`, its arguments or code, names. */
export function noteUnseenWrites({ session }: Context, text = ''): void {
  (session.unseenWrites ??= []).push(text);
}
