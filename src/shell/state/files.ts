// What the command writes, to files and pipes alike, so that text which it later runs can be followed.
import { basename } from 'node:path';
import { getOrCreate } from '../../text/lazily.ts';
import type { Context } from '../context.ts';
import { recordDoubt } from '../findings.ts';
import { spendOnText } from '../limits.ts';
import { shellReason } from '../reasons.ts';
import { HOLE, holeAt, holesIn, holeText, isFetched, isKnown, soleHole } from '../values/holes.ts';
import { findMention, type Mention, programName } from '../values/mentions.ts';
import { anyText, concat, EMPTY, literal, madeFrom, replaceIn, textsOf, unknown, type Value } from '../values/value.ts';
import { derive, limitChoices, summarize } from '../values/widen.ts';
import { cellOf, joinBindings, toBinding, UNTOUCHED } from './cells.ts';
import { fileKind, isFile, readText } from './disk.ts';
import { currentFolders, resolvePath, resolvePaths } from './folders.ts';
import { expandGlob } from './globs.ts';
import { fileKey, isPipeKey, pathOfKey } from './keys.ts';

const DESCRIPTOR_PATH = /^\/(?:dev|proc\/self)\/(?:fd\/(\d+)|std(in|out|err))$/;

/** The descriptor that a name such as `/dev/stdin` stands for. */
export function descriptorOf(name: string): number | undefined {
  const match = DESCRIPTOR_PATH.exec(name);
  return match ? Number(match[1] ?? ['in', 'out', 'err'].indexOf(match[2]!)) : undefined;
}

/** The possible contents of a file. One that the command has not written is a hole, and is not read yet. */
export function fileContents(name: string, context: Context): Value[] {
  const descriptor = descriptorOf(name);
  if (descriptor !== undefined && context.store.get(fileKey(name))[0] === UNTOUCHED) {
    return [...readStream(descriptor, context)];
  }
  const contents =
    name === '/dev/null' ? [EMPTY] : resolvePaths(name, context).flatMap((path) => contentsAt(fileKey(path), context));
  for (const { text } of contents) {
    spendOnText(text);
  }
  // Any program may have changed a written file since, so its content rules out no branch.
  const isWritten = !name.startsWith('/dev/') && contents.some(({ text }) => !soleHole(text));
  context.session.unusual ||= isWritten;
  const isNamed = isWritten && wasNamedToWriter(basename(name), context);
  return isNamed ? [...contents, anyText()] : contents;
}

/** Whether one of the latest programs that may write any file had this text among its arguments or in its code. */
export function wasNamedToWriter(text: string, { session }: Context): boolean {
  return session.unseenWrites?.slice(-200).some((words) => `${words} `.includes(text)) === true;
}

export function contentsAt(key: string, context: Context): Value[] {
  return context.store.get(key).map((cell) => cell.items[0] ?? onDisk(pathOfKey(key), context));
}

function onDisk(path: string, { remote }: Context): Value {
  return remote ? anyText() : unknown({ typed: '…', origin: 'opaque', files: [path], verbatim: true });
}

/** Takes what is left on a descriptor. After the first reader, that is some unknown part of it. */
export function readStream(descriptor: number, { streams }: Context): readonly Value[] {
  const stream = streams[descriptor];
  if (!stream?.contents) {
    return [unknown({ typed: '…', origin: 'inherited' })];
  }
  const contents = stream.used ? [derive(stream.contents, '…', 'opaque')] : stream.contents;
  stream.used = true;
  spendOnText(contents[0]?.text ?? '');
  return contents;
}

/** Opens a file for writing and returns its key, or `undefined` if what is written there is lost. */
export function openFile(name: string, append: boolean, context: Context): string | undefined {
  const descriptor = descriptorOf(name);
  if (name === '/dev/null' || (descriptor !== undefined && context.store.get(fileKey(name))[0] === UNTOUCHED)) {
    return descriptor === undefined ? undefined : context.streams[descriptor]?.key;
  }
  const folders = currentFolders(context);
  const paths = new Set(folders.map((folder) => resolvePath(folder, name)));
  const key = fileKey(
    resolvePath(paths.size === 1 ? folders[0]! : derive(folders.map(literal), '$PWD', 'opaque').text, name),
  );
  const runAt = context.session.backgroundScripts?.get(key);
  if (runAt && !context.background) {
    recordDoubt(shellReason('changedInBackground'), runAt, context);
  }
  context.session.writtenNames ??= new Map();
  getOrCreate(context.session.writtenNames, programName(name), () => new Set()).add(key);
  if (!append) {
    const mayKeep = context.session.keepsFiles || context.skimming;
    context.store.set(key, joinBindings([cellOf([EMPTY])], mayKeep ? context.store.get(key) : []));
  }
  return key;
}

export function writeTo(key: string | undefined, values: readonly Value[], context: Context): void {
  // A skimmed script would write all its branches into one file, so only what it fetches is kept.
  if (key === undefined || (context.skimming && !isPipeKey(key) && !isFetched(summarize(values).origin))) {
    return;
  }
  const written: Value[] = [];
  for (const content of contentsAt(key, context)) {
    for (const value of values) {
      written.push(concat(content, value));
    }
  }
  const cells = limitChoices(written).map((content) => cellOf([content]));
  context.store.set(key, toBinding(cells));
  if (!isPipeKey(key)) {
    context.session.findings.links.push(...textsOf(values));
  }
  if (!isKnown(key) && holesIn(key).some(({ origin }) => origin !== 'trusted') && summarize(values).mention?.call) {
    (context.session.strayWrites ??= new Map()).set(key, derive(values, '…'));
  }
}

export function print(values: readonly Value[], context: Context): void {
  const key = context.streams[1]?.key;
  writeTo(key, key !== undefined && key === context.remoteOutput ? values.map(asDownloaded) : values, context);
}

// What another machine prints has been fetched from there, as surely as by `curl`.
function asDownloaded(value: Value): Value {
  return replaceIn(value, HOLE, (text) => {
    const hole = holeAt(text);
    return hole.origin === 'opaque' && !hole.verbatim
      ? madeFrom([value], holeText({ ...hole, origin: 'downloaded' }))
      : undefined;
  });
}

/** Fills the holes that stand for whole files, because the text is about to be run. */
export function withFileContents(value: Value, context: Context): Value {
  if (isKnown(value.text)) {
    return value;
  }
  return replaceIn(value, HOLE, (hole) => {
    const { files: [file = ''] = [], verbatim } = holeAt(hole);
    const kind = verbatim && isKnown(file) ? fileKind(file) : 'special';
    if (kind === 'missing' && !context.session.unseenWrites) {
      return EMPTY;
    }
    const text = kind === 'file' ? readText(file, context) : undefined;
    return text === undefined ? undefined : literal(text);
  });
}

/** Looks for a guarded name in some values, and in the files that their holes were made from. */
export function findLink(values: readonly Value[], context: Context): Mention | undefined {
  const summary = summarize(values);
  let { mention } = summary;
  const files = (summary.files ?? []).flatMap((pattern) => expandGlob(pattern, context).slice(0, 50));
  for (const path of files.filter(isFile)) {
    mention = mention?.call ? mention : (findMention(readText(path, context) ?? '') ?? mention);
  }
  return mention;
}
