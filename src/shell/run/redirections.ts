import type { Context, Status, Streams } from '../context.ts';
import { expandDocument } from '../expand/parts.ts';
import { expandString, expandWords } from '../expand/words.ts';
import { recordRedirection } from '../findings.ts';
import { runStartupFile } from '../programs/later/written.ts';
import { contentsAt, fileContents, openFile, writeTo } from '../state/files.ts';
import { setString } from '../state/variables.ts';
import type { Redirect, Redirection } from '../syntax/parse.ts';
import { anyText, concat, literal, NEWLINE, type Value } from '../values/value.ts';
import { derive, widen } from '../values/widen.ts';

export function withRedirections(
  redirections: readonly Redirection[],
  context: Context,
  action: (inner: Context) => Status,
): Status {
  const { store } = context;
  const inner = { ...context, streams: { ...context.streams }, keepsStreams: false };
  let mayFail = false;
  for (const redirection of redirections) {
    mayFail = redirect(redirection, inner) || mayFail;
  }
  const start = store.point;
  const status = action(inner);
  const key = inner.streams[1]?.key;
  if (key !== undefined && key !== context.streams[1]?.key) {
    runStartupFile(key, { unit: context.unit, position: redirections[0]!.pos }, context);
  }
  if (inner.keepsStreams) {
    keepStreams(inner.streams, context);
  }
  if (!mayFail) {
    return status;
  }
  // If a file cannot be opened, the command is skipped.
  store.revert(start, true);
  return status === false ? false : undefined;
}

/** Applies one redirection, and returns whether it may fail. */
function redirect(redirection: Redirection, context: Context): boolean {
  const { descriptor, operator } = redirection;
  let number = descriptor?.type === 'FileDescriptor' ? descriptor.value : operator[0] === '<' ? 0 : 1;
  if (descriptor?.type === 'FileDescriptorVariable') {
    number = 10 + descriptor.pos;
    setString(descriptor.name, [literal(String(number))], context);
  }
  if (redirection.type === 'HereDoc') {
    context.streams[number] = { contents: expandDocument(redirection, context) };
  } else if (redirection.type === 'HereString' && redirection.target) {
    context.streams[number] = {
      contents: expandString(redirection.target, context).map((value) => concat(value, NEWLINE)),
    };
  } else if (redirection.type === 'Redirect' && redirection.target) {
    return openTarget(redirection, number, context);
  }
  return false;
}

function openTarget({ operator, target, pos }: Redirect, number: number, context: Context): boolean {
  const { streams } = context;
  const lists = expandWords([target!], context);
  const paths = lists.length === 1 ? lists[0]! : lists.flat();
  const name = paths.length === 1 ? paths[0]!.text : oneName(paths);
  if (operator.endsWith('&') && /^(?:\d+-?|-)$/.test(name)) {
    streams[number] = streams[Number.parseInt(name, 10)];
    return !/^[012-]$/.test(name);
  }
  for (const path of paths) {
    if (operator[0] === '<') {
      recordRedirection(path, 'read', { unit: context.unit, position: pos }, context);
    }
    if (operator.includes('>')) {
      recordRedirection(path, 'write', { unit: context.unit, position: pos }, context);
    }
  }
  if (operator === '<' || operator === '<&') {
    streams[number] = {
      contents: paths.length === 0 ? undefined : paths.flatMap(({ text }) => fileContents(text, context)),
    };
  } else {
    const contents = operator === '<>' ? fileContents(name, context) : undefined;
    const key = openFile(name, operator.endsWith('>>') || operator === '<>', context);
    streams[number] = { key, contents, discards: name === '/dev/null' };
    if (number === 2 || operator === '<>') {
      writeTo(streams[number].key, [anyText()], context);
    }
  }
  return name !== '/dev/null';
}

// The last name is kept where all share it, since that tells a start-up file.
function oneName(paths: readonly Value[]): string {
  const endings = new Set(paths.map(({ text }) => /\/[^/]+$/.exec(text)?.[0] ?? ''));
  return widen([...paths, literal('')]).text + (endings.size === 1 ? [...endings][0] : '');
}

// After `exec` with only redirections. It may sit in a branch, so what it replaces stays possible.
function keepStreams(streams: Streams, context: Context): void {
  const { session } = context;
  (session.lastReaders ??= []).push(...(session.readers?.splice(0) ?? []));
  for (const [number, stream] of Object.entries(streams)) {
    const old = context.streams[Number(number)];
    if (old !== stream) {
      if (old?.key !== undefined) {
        writeTo(old.key, [derive(contentsAt(old.key, context), '…', 'computed')], context);
      }
      const contents = stream?.contents && [...stream.contents, ...(old?.contents ?? [])];
      context.streams[Number(number)] = { key: stream?.key, contents };
    }
  }
}
