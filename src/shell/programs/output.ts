// What a program prints matters when the output becomes a word, a file or a script.
import path from 'node:path';
import type { Context, ShellCall, Status } from '../context.ts';
import { realPath } from '../state/disk.ts';
import { fileContents, print, readStream } from '../state/files.ts';
import { currentFolders, resolvePath, resolvePaths } from '../state/folders.ts';
import { fileKey } from '../state/keys.ts';
import { anyProgramFolder, display, HOLE, type HoleOrigin, holeText, isKnown } from '../values/holes.ts';
import { guardedNames, isGuarded } from '../values/mentions.ts';
import { readOptions } from '../values/options.ts';
import { compilePattern } from '../values/patterns.ts';
import { concat, concatAll, literal, madeFrom, NEWLINE, unknown, type Value } from '../values/value.ts';
import { summarize } from '../values/widen.ts';
import { lookUpProgram } from './catalog.ts';
import { findRepository, gitFolder } from './files/git.ts';
import { hasSecrets, keepShownSecrets, substitutedSecrets } from './secrets/variables.ts';
import { describeFiltering } from './text/lines.ts';
import { listPaths } from './text/listings.ts';

export function printOutput(call: ShellCall, context: Context): void {
  if (call.program === 'head' || call.program === 'dd') {
    // They leave the rest of their input to the next reader.
    print([guessOutput(call, context)], context);
  } else if (context.streams[1]?.key !== undefined && !printExactly(call, context)) {
    print([guessOutput(call, context)], context);
  }
}

function printExactly(call: ShellCall, context: Context): boolean {
  const { program, words } = call;
  const printLine = (text: string) => print([concat(madeFrom(words, text), NEWLINE)], context);
  const { operands, options } = /^(?:cat|which|type|dirname|basename|realpath|readlink)$/.test(program)
    ? readOptions(words)
    : { operands: [], options: [] };
  const [first] = operands;
  if (program === 'cat' && options.length === 0) {
    for (const { text } of first ? operands : [literal('-')]) {
      print(text === '-' ? readStream(0, context) : fileContents(text, context), context);
    }
  } else if (program === 'tee') {
    print(context.streams[0]?.contents ?? readStream(0, context), context);
  } else if (program === 'which' || (program === 'type' && /^-[pP]$/.test(options[0]?.name ?? ''))) {
    printPaths({ ...call, words: operands }, context);
  } else if (program === 'git' && gitFolder(words) !== undefined) {
    print(
      currentFolders(context).map((folder) =>
        literal(`${context.remote ? folder : findRepository(folder)}${gitFolder(words)}\n`),
      ),
      context,
    );
  } else if (program === 'mktemp') {
    printLine(
      `/tmp/${holeText({ typed: '$(mktemp)', origin: 'trusted', plain: true, identity: call.place.position })}`,
    );
  } else if (
    operands.length !== 1 ||
    (program === 'basename' && options.length > 0) ||
    !(isKnown(path.basename(first!.text)) || program === 'realpath')
  ) {
    return false;
  } else if (program === 'dirname' || program === 'basename') {
    printLine(path[program](first!.text));
  } else if (program === 'realpath' || program === 'readlink') {
    print(
      currentFolders(context).map((folder) => literal(`${realPath(resolvePath(folder, first!.text))}\n`)),
      context,
    );
  } else {
    return false;
  }
  return true;
}

/** What `which` and `command -v` print. */
export function printPaths({ words, place }: ShellCall, context: Context): Status {
  context.session.outcome = words.length === 1 ? { place, failed: context.store.point } : undefined;
  for (const word of context.streams[1]?.key === undefined ? [] : words) {
    const folder = literal(word.text.includes('/') ? '' : anyProgramFolder());
    print([concatAll(folder, word, NEWLINE)], context);
  }
  return undefined;
}

/** Unknown output that remembers what it was made from: the arguments, the input and the files that they name. */
export function guessOutput(call: ShellCall, context: Context): Value {
  const { program, words } = call;
  if (isGuarded(program)) {
    return unknown({ typed: '…', origin: words[0]?.text === 'completion' ? 'trusted' : 'opaque' });
  }
  const facts = lookUpProgram(program);
  const isDate = program === 'date' && words.some(({ text }) => /^\+(?:%[YmdHMSsFTzNjy]|[\w:./-])+$/.test(text));
  if (facts?.initializer) {
    return unknown({ typed: '…', origin: 'trusted' });
  }
  if (isDate || (facts?.number && words.every(({ text }) => /^-[a-z]$/.test(text)))) {
    return unknown({ typed: '…', origin: 'trusted', plain: true });
  }

  const input = context.streams[0]?.contents ? readStream(0, context) : [];
  const [folder] = currentFolders(context);
  const paths: string[] = [];
  const data = [...input];
  const spelled: Value[] = [];
  for (const word of words) {
    const { text } = word;
    spelled.push(...spellings(word));
    if (FILE_NAME.test(isKnown(text) ? text : text.replace(HOLE, 'x'))) {
      paths.push(text[0] === '/' ? text : `${folder}/${text.replace(/^\.\//, '')}`);
      for (const { items } of context.store.get(fileKey(paths.at(-1)!))) {
        data.push(...items);
      }
    }
  }
  // Scripts often cut up their own path, which spells nothing new.
  const isSpelled =
    data.some(({ text }) => text !== '') &&
    data.every(({ text, marks }) => isKnown(text) && (marks.length > 0 || !text.includes('/')));
  const isComputed = isSpelled && (facts?.reader || facts?.interpreter || program.endsWith('sed'));
  const origin: HoleOrigin = facts?.decoder
    ? 'decoded'
    : facts?.downloader || (facts?.fetches && words.some(({ text }) => facts.fetches!.test(text)))
      ? 'downloaded'
      : isComputed
        ? 'computed'
        : 'opaque';
  const sources = [
    ...words,
    ...data,
    ...spelled,
    ...(program === 'envsubst' ? substitutedSecrets(input, context) : []),
  ];
  const hole = summarize(sources, isEncoding(program, words) ? 'opaque' : origin);
  hole.files = paths.length > 0 && !context.remote ? [...(hole.files ?? []), ...paths] : hole.files;
  // The names of files pass through a filter, but are not in what a program says about those files.
  hole.paths =
    listPaths(call, (name) => resolvePaths(name, context)) ?? (facts?.filter ? summarize(input).paths : undefined);
  hole.filtered = facts?.filter ? describeFiltering(call, input, context) : undefined;
  const output = madeFrom(sources, holeText(hole));
  return hasSecrets(context) ? keepShownSecrets(output, call, context) : output;
}

const FILE_NAME = /^(?:\.{0,2}\/)*\.?\w[\w./-]*$/;

/** Guarded names that a pattern such as `aliy*`, or strings side by side, may stand for in the output. */
function spellings({ text }: Value): Value[] {
  if ((isKnown(text) && !/[*?]|["'][ ,+]+["']/.test(text)) || text.length > 400) {
    return [];
  }
  const name = display(text.slice(text.lastIndexOf('/') + 1));
  const isPattern = /^[*?]?[a-z]{3}[a-z*?]*$/.test(name);
  const joined = text.replace(/["'][ ,+]+["']/g, '');
  const isJoined = (guarded: string) =>
    joined.includes(text.includes(guarded) ? `"${guarded}"` : guarded) && joined !== text;
  return guardedNames()
    .filter((guarded) => (isPattern ? compilePattern(name, guarded)?.(guarded) : isJoined(guarded)))
    .map(literal);
}

function isEncoding(program: string, words: readonly Value[]): boolean {
  const decodes = words.some(({ text }) => /^-\w*[dDr]|^--(?:decode|decrypt|revert|decompress)/.test(text));
  return /^(?:base\w+|xxd|openssl|gzip|bzip2|xz)$/.test(program) && !decodes;
}
