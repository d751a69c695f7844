// Programs that write files, which the same command may go on to run.
import path from 'node:path';
import { hasOption, optionValues, readOptions } from '../values/options.ts';
import type { ShellCall, Context } from '../context.ts';

import { cellOf } from '../state/cells.ts';

import { fileContents, fileKey, openFile, readStream, writeTo } from '../state/files.ts';
import { resolvePaths } from '../state/folders.ts';

import { guardedNames } from '../values/mentions.ts';
import { EMPTY } from '../values/value.ts';
import type { Value } from '../values/value.ts';
import { derive } from '../values/widen.ts';
import type { Entry } from './catalog.ts';
import { copyFiles } from './copies.ts';
import { guessOutput } from './output.ts';
import { runStartupFile } from './startup.ts';
import { noteHandled } from './unfamiliar.ts';

export function writeFiles(call: ShellCall, entry: Entry | undefined, context: Context): void {
  const { program, words } = call;
  if (entry?.unpacks && words.slice(0, 4).some(({ text }) => entry.unpacks!.test(text))) {
    noteUnpacking(call, entry, context);
  }
  if (/^(?:cp|mv|ln|install|rsync)$/.test(program)) {
    copyFiles(call, context);
  } else if (program === 'tee' || program === 'sponge') {
    const parsed = readOptions(words, [], Infinity);
    const contents = context.streams[0]?.contents ?? readStream(0, context);
    for (const { text } of parsed.operands) {
      writeFile(text, contents, hasOption(parsed, ['-a', '--append']), call, context);
    }
  } else if (program === 'mkdir') {
    for (const { text } of readOptions(words, ['-m'], Infinity).operands) {
      context.store.set(fileKey(`${resolvePaths(text, context)[0]}/`), [cellOf([EMPTY])]);
    }
  } else {
    for (const name of namedOutputs(call, entry)) {
      const old = /^(?:g?sed|perl|patch|ruby)$/.test(program) ? fileContents(name, context) : [];
      const sources =
        program === 'dd'
          ? words.flatMap(({ text }) => (text.startsWith('if=') ? fileContents(text.slice(3), context) : []))
          : old;
      const origin = guardedNames().includes(program) ? 'downloaded' : 'computed';
      writeFile(name, [derive([guessOutput(call, context), ...sources], '…', origin)], false, call, context);
    }
  }
}

function noteUnpacking({ program, words }: ShellCall, { decoder }: Entry, context: Context): void {
  const option = program === 'unzip' ? ['-d'] : ['-C', '--directory'];
  const [target] = optionValues(readOptions(words, option, Infinity), option);
  const folder = path.join(resolvePaths(target?.text ?? '.', context)[0]!, '/');
  const overwrites = /^(?:g?tar|bsdtar|unzip|7z|cpio|patch)$/.test(program) || /^(?:apply|am)$/.test(words[0]!.text);
  (context.session.unpacked ??= []).push({ folder, origin: decoder ? 'decoded' : 'downloaded', overwrites });
  // A download may also go to a folder that an operand names.
  for (const { text } of overwrites ? [] : words.slice(-1)) {
    context.session.unpacked.push({ folder: resolvePaths(text, context)[0]!, origin: 'downloaded', overwrites });
  }
  noteHandled('', context);
}

function namedOutputs({ program, words }: ShellCall, entry: Entry | undefined): string[] {
  if (entry?.downloader) {
    const option = program === 'wget' ? ['-O', '--output-document'] : ['-o', '--output'];
    const folderOption = ['-P', '--directory-prefix', '--output-dir'];
    const parsed = readOptions(words, [...option, ...folderOption], Infinity);
    const folder = optionValues(parsed, folderOption)[0]?.text ?? '.';
    const named = texts(optionValues(parsed, option));
    const keepsName = named.length === 0 && (program !== 'curl' || hasOption(parsed, ['-O', '--remote-name']));
    const urls = keepsName ? texts(parsed.operands).filter((text) => text.includes('/')) : [];
    return [
      ...named.filter((name) => name !== '-'),
      ...urls.map((url) => `${folder}/${path.basename(url.split('?', 1)[0]!)}`),
    ];
  }
  if (entry?.decoder || /^(?:sort|iconv|shuf)$/.test(program)) {
    const option = ['-o', '-out', '--output'];
    return texts(
      program === 'xxd'
        ? readOptions(words).operands.slice(1)
        : optionValues(readOptions(words, option, Infinity), option),
    );
  }
  if (program === 'git' && /^(?:checkout|restore)$/.test(words[0]?.text ?? '')) {
    return texts(words.slice(1)).filter((text) => /\.\w+$/.test(text) || texts(words).includes('--'));
  }
  if (program === 'dd') {
    return texts(words).flatMap((text) => (text.startsWith('of=') ? [text.slice(3)] : []));
  }
  if (
    program === 'patch' ||
    (/^(?:g?sed|perl|ruby)$/.test(program) && words.some(({ text }) => /^-[a-zE]{0,4}i|^--in-place/.test(text)))
  ) {
    return texts(readOptions(words, ['-e', '-f'], Infinity).operands).filter(Boolean);
  }
  // `aliyun oss cp oss://bucket/job.sh .` is a download.
  const from = guardedNames().includes(program) ? words.findIndex(({ text }) => text === 'cp') + 1 : 0;
  const [source, target] = from === 0 ? [] : texts(words.slice(from)).filter((text) => text[0] !== '-');
  return source?.includes('://') && target && !target.includes('://')
    ? [/(?:^\.|\/)$/.test(target) ? `${target}/${path.basename(source)}` : target]
    : [];
}

function texts(values: readonly Value[]): string[] {
  return values.map(({ text }) => text);
}

export function writeFile(
  name: string,
  contents: readonly Value[],
  append: boolean,
  { place }: ShellCall,
  context: Context,
): void {
  const key = openFile(name, append, context);
  if (key !== undefined) {
    writeTo(key, contents, context);
    runStartupFile(key, place, context);
  }
}
