import path from 'node:path';
import { getOrCreate } from '../../../text/lazily.ts';
import type { Context, ShellCall } from '../../context.ts';
import { recordBlindSpot } from '../../findings.ts';
import { isFile, listFolder } from '../../state/disk.ts';
import { fileContents } from '../../state/files.ts';
import { firstPath, isFolder, resolvePath, resolvePaths } from '../../state/folders.ts';
import { expandGlob } from '../../state/globs.ts';
import { isKnown, soleHole } from '../../values/holes.ts';
import { isGuarded, programName } from '../../values/mentions.ts';
import { hasOption, type Options, optionValues, readOptions } from '../../values/options.ts';
import { literal, type Value } from '../../values/value.ts';
import { findSelfRunning } from '../later/places.ts';
import { programReason } from '../reasons.ts';
import { noteUnseenWrites } from './made.ts';
import { writeFile } from './write.ts';

const TARGET_VALUED = '-t --target-directory -S';
const VALUED: Record<string, string> = {
  install: `${TARGET_VALUED} -m -o -g`,
  rsync: '-e --exclude',
  scp: '-P -i -o -F -J',
};

/** cp, mv, ln, install, rsync and scp. */
export function copyFiles(call: ShellCall, context: Context): void {
  const { program } = call;
  const parsed = readOptions(call.words, VALUED[program] ?? TARGET_VALUED, Infinity);
  const [folder] = optionValues(parsed, '-t --target-directory');
  const sources = [...parsed.operands];
  const { text: target } = folder ?? (sources.length > 1 ? sources.pop()! : literal('.'));
  const holdsFolder = (name: string) => resolvePaths(name, context).some((file) => isFolder(file, context));
  const intoFolder =
    folder !== undefined ||
    sources.length > 1 ||
    /(?:\/|\/bin|^\.)$/.test(target) ||
    holdsFolder(target) ||
    findSelfRunning(`${firstPath(target, context)}/job`, context.session.options) !== undefined;
  const mayKeep =
    (/^(?:ln|rsync)$/.test(program) && !hasOption(parsed, '-f')) || hasOption(parsed, '-n -i -u --no-clobber --update');

  for (const source of sources.flatMap(({ text }) => listSources(text, target, context))) {
    const name = intoFolder ? `${target}/${path.basename(source)}` : target;
    checkRenaming(source, name, call, context);
    if (!isKnown(path.basename(source))) {
      noteFolderCopy(path.dirname(source), target, context);
    } else if (holdsFolder(source)) {
      noteFolderCopy(source, name, context);
      noteFolderCopy(source, target, context);
      copyRunningFiles(source, /\/\.?$/.test(source) ? target : name, call, context);
    }
    const contents = fileContents(source, context);
    // A relative link is read from its own folder.
    if (program === 'ln' && !path.isAbsolute(source) && isKnown(source)) {
      contents.push(...fileContents(`${path.dirname(name)}/${source}`, context));
    }
    if (program === 'ln') {
      // It shows whatever is written to its file later.
      noteUnseenWrites(context);
    }
    const old = mayKeep || !contents.some(exists) ? fileContents(name, context).filter(exists) : [];
    if (!holdsFolder(source)) {
      writeFile(name, [...contents, ...old], false, call, context);
    }
    if (program === 'ln') {
      noteLink(source, name, parsed, context);
    }
  }
}

function noteLink(source: string, name: string, parsed: Options, context: Context): void {
  const link = firstPath(name, context);
  const isRelative = hasOption(parsed, '-s --symbolic') && !hasOption(parsed, '-r --relative');
  const linked = isRelative ? resolvePath(path.dirname(link), source) : firstPath(source, context);
  const links = (context.session.links ??= new Map<string, Set<string>>());
  getOrCreate(links, link, () => new Set()).add(linked);
  getOrCreate(links, linked, () => new Set()).add(link);
}

/** The files that a wildcard stands for are named one by one where something will run the copies. */
function listSources(source: string, target: string, context: Context): string[] {
  const files = isKnown(source) ? [] : expandGlob(firstPath(source, context), context);
  const folder = firstPath(target, context);
  return files.some((file) => findSelfRunning(`${folder}/${path.basename(file)}`, context.session.options))
    ? files
    : [source];
}

function copyRunningFiles(from: string, to: string, call: ShellCall, context: Context): void {
  const folder = firstPath(to, context);
  for (const name of context.remote ? [] : listFolder(firstPath(from, context))) {
    if (findSelfRunning(`${folder}/${name}`, context.session.options)) {
      writeFile(`${folder}/${name}`, fileContents(`${from}/${name}`, context), false, call, context);
    }
  }
}

function checkRenaming(source: string, name: string, { place }: ShellCall, context: Context): void {
  const program = programName(source);
  const isRenamed = !programName(name).startsWith(program) && isKnown(path.basename(name));
  if (isGuarded(program) && /bin\/[^/]+$/.test(source) && isRenamed) {
    const mention = { program, glimpse: [], call: false, leading: false };
    recordBlindSpot(programReason('renamed', { program }), mention, place, context);
  }
}

function noteFolderCopy(from: string, to: string, context: Context): void {
  (context.session.copies ??= []).push({ from: firstPath(from, context), to: firstPath(to, context) });
  noteUnseenWrites(context);
}

function exists({ text }: Value): boolean {
  const hole = soleHole(text);
  return !hole?.verbatim || isFile(hole.files![0]!);
}
