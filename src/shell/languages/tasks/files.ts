// Finding and parsing the file in which a runner keeps its tasks.
import path from 'node:path';
import { isRecord } from '../../../model/record.ts';
import type { Context, ShellCall } from '../../context.ts';
import { recordBlindSpot } from '../../findings.ts';
import { spendOnText } from '../../limits.ts';
import { describeFile, type FoundScript, locateFile, locatePath, textOf } from '../../programs/locate.ts';
import { programReason } from '../../programs/reasons.ts';
import { askToSplit } from '../../programs/scripts.ts';
import { currentFolders, isFolder } from '../../state/folders.ts';
import { isKnown } from '../../values/holes.ts';
import { findMention } from '../../values/mentions.ts';

export type TaskFile = { path: string; folder: string; text: string };
export type Section = Record<string, unknown>;

/** The first of these files in the working folder or, for a runner that `climbs`, in the nearest folder above. */
export function findTaskFiles(
  names: readonly string[],
  climbs: boolean,
  call: ShellCall,
  context: Context,
): TaskFile[] {
  const findFirst = (locate: (name: string) => FoundScript[]) => {
    for (const name of names) {
      const found = locate(name).filter(isReadable);
      if (found.length > 0) {
        return found;
      }
    }
    return undefined;
  };
  return currentFolders(context).flatMap((start) => {
    // A folder that is not there yet will bring its own file.
    const expected = locatePath(path.join(start, names.includes('Makefile') ? 'Makefile' : names[0]!), context);
    const isComing = expected.some(({ made }) => made) && !isFolder(start, context);
    let found = isComing
      ? expected
      : findFirst((name) => locateFile(name, context).filter((file) => file.path.startsWith(start)));
    for (const folder of climbs ? listAbove(start) : []) {
      found ??= findFirst((name) => locatePath(path.join(folder, name), context));
    }
    // On another machine or in an unknown folder, the project at hand is the best guess.
    const { cwd } = context.session.options;
    if (!found && cwd !== undefined && expected[0]?.kind === 'unknown' && !expected[0].made) {
      found = findFirst((name) => locatePath(path.join(cwd, name), { ...context, remote: false }));
    }
    return open(found ?? findFirst((name) => locateFile(name, context)) ?? expected, call, context);
  });
}

/** The folders above one, nearest first. */
export function listAbove(folder: string): string[] {
  const parent = path.dirname(folder);
  return isKnown(folder) && parent !== folder ? [parent, ...listAbove(parent)] : [];
}

function isReadable({ kind }: FoundScript): boolean {
  return kind === 'text' || kind === 'written';
}

/** A file that the command or another task file names. */
export function readTaskFiles(name: string, call: ShellCall, context: Context): TaskFile[] {
  return open(locateFile(name, context), call, context);
}

/** A file that need not be there, so that a clone or an archive which could bring one is no reason to wait. */
export function readOptionalFiles(name: string, call: ShellCall, context: Context): TaskFile[] {
  return open(locateFile(name, context).filter(isReadable), call, context);
}

function open(files: readonly FoundScript[], { place }: ShellCall, context: Context): TaskFile[] {
  return files.flatMap((file) => {
    const text = askToSplit(file, place, context) ? undefined : textOf(file, context);
    return text === undefined ? [] : { path: file.path, folder: path.dirname(file.path), text };
  });
}

/** The runner's parser may accept what ours does not, so a file that fails here and names a guarded call asks. */
export function parseTaskFile(
  file: TaskFile,
  parse: (text: string) => unknown,
  call: ShellCall,
  context: Context,
): Section {
  spendOnText(file.text);
  try {
    return asTable(parse(file.text));
  } catch {
    const mention = findMention(file.text);
    if (mention?.call) {
      const reason = programReason('unreadTasks', { file: describeFile(file.path), program: mention.program });
      recordBlindSpot(reason, mention, call.place, context);
    }
    return {};
  }
}

export function asTable(value: unknown): Section {
  return isRecord(value) ? value : {};
}

export function asList(value: unknown): unknown[] {
  return [value ?? []].flat();
}

export function asTexts(value: unknown): string[] {
  return asList(value)
    .filter((item) => typeof item !== 'object')
    .map(String);
}
