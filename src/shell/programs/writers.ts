// Programs that write files, which the same command may go on to run.
import path from 'node:path';
import { hasOption, optionValues, readOptions } from '../builtins/options.ts';
import type { Call, Context } from '../context.ts';
import { recordBlindSpot } from '../findings.ts';
import { cellOf, UNTOUCHED } from '../state/cells.ts';
import { fileKind } from '../state/disk.ts';
import { fileContents, fileKey, openFile, readStream, writeTo } from '../state/files.ts';
import { resolvePaths } from '../state/folders.ts';
import { isKnown } from '../values/holes.ts';
import { guardedNames, programName } from '../values/mentions.ts';
import { EMPTY, literal } from '../values/value.ts';
import type { Value } from '../values/value.ts';
import { derive } from '../values/widen.ts';
import type { Entry } from './catalog.ts';
import { guessOutput } from './output.ts';
import { runStartupFile } from './startup.ts';

export function writeFiles(call: Call, entry: Entry | undefined, context: Context): void {
  const { program, words } = call;
  if (entry?.unpacks !== undefined && words.slice(0, 4).some(({ text }) => new RegExp(entry.unpacks!).test(text))) {
    context.session.unnamedFiles = entry.decoder ? 'decoded' : 'downloaded';
  }
  if (/^(?:cp|mv|ln|install|rsync)$/.test(program)) {
    copy(call, context);
  } else if (program === 'tee' || program === 'sponge') {
    const parsed = readOptions(words, [], Infinity);
    const contents = context.streams[0]?.contents ?? readStream(0, context);
    for (const { text } of parsed.operands) {
      write(text, contents, hasOption(parsed, ['-a', '--append']), call, context);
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
      write(name, [derive([guessOutput(call, context), ...sources], '…', origin)], false, call, context);
    }
  }
}

function namedOutputs({ program, words }: Call, entry: Entry | undefined): string[] {
  if (entry?.downloader) {
    const option = program === 'wget' ? ['-O', '--output-document'] : ['-o', '--output'];
    const parsed = readOptions(words, option, Infinity);
    const named = texts(optionValues(parsed, option));
    const keepsName = named.length === 0 && (program !== 'curl' || hasOption(parsed, ['-O', '--remote-name']));
    const urls = keepsName ? texts(parsed.operands).filter((text) => text.includes('/')) : [];
    return [...named.filter((name) => name !== '-'), ...urls.map((url) => path.basename(url.split('?', 1)[0]!))];
  }
  if (entry?.decoder || /^(?:sort|iconv|shuf)$/.test(program)) {
    const option = ['-o', '-out', '--output'];
    return texts(
      program === 'xxd'
        ? readOptions(words).operands.slice(1)
        : optionValues(readOptions(words, option, Infinity), option),
    );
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

function copy(call: Call, context: Context): void {
  const parsed = readOptions(
    call.words,
    ['-t', '--target-directory', '-S', ...(call.program === 'install' ? ['-m', '-o', '-g'] : [])],
    Infinity,
  );
  const [folder] = optionValues(parsed, ['-t', '--target-directory']);
  const sources = [...parsed.operands];
  const target = folder ?? (sources.length > 1 ? sources.pop()! : literal('.'));
  const isFolder = (name: string) =>
    resolvePaths(name, context).some(
      (file) =>
        context.store.get(fileKey(`${file}/`))[0] !== UNTOUCHED || (isKnown(file) && fileKind(file) === 'folder'),
    );
  const intoFolder =
    folder !== undefined || sources.length > 1 || /(?:\/|\/bin|^\.)$/.test(target.text) || isFolder(target.text);
  for (const { text } of sources) {
    const name = intoFolder ? `${target.text}/${path.basename(text)}` : target.text;
    const program = programName(text);
    if (
      guardedNames().includes(program) &&
      /bin\/[^/]+$/.test(text) &&
      !programName(name).startsWith(program) &&
      isKnown(path.basename(name))
    ) {
      const mention = { program, glimpse: [], call: false, leading: false };
      recordBlindSpot(
        `The command gives ${program} another name, under which its calls would not be seen.`,
        mention,
        call.place,
        context,
      );
    }
    // A folder or a pattern brings files that are not named.
    const isPattern = !isKnown(path.basename(text));
    if (isPattern || isFolder(text)) {
      const pairs = isPattern
        ? [[path.dirname(text), target.text]]
        : [
            [text, name],
            [text, target.text],
          ];
      for (const [from, to] of pairs.map((pair) => pair.map((each) => resolvePaths(each, context)[0]!))) {
        (context.session.copies ??= []).push({ from: from!, to: to! });
      }
      context.session.unnamedFiles ??= 'opaque';
    }
    if (call.program === 'ln') {
      context.session.unnamedFiles ??= 'opaque';
    }
    const linked =
      call.program === 'ln' && !path.isAbsolute(text) && isKnown(text)
        ? fileContents(`${path.dirname(name)}/${text}`, context)
        : [];
    const keeps =
      call.program === 'ln' ||
      call.program === 'rsync' ||
      hasOption(parsed, ['-n', '-i', '-u', '--no-clobber', '--update']);
    const old = keeps && !hasOption(parsed, ['-f']) ? fileContents(name, context) : [];
    write(
      name,
      [...fileContents(text, context), ...linked, ...old.filter((content) => exists(content, name, context))],
      false,
      call,
      context,
    );
  }
}

function exists(content: Value, name: string, context: Context): boolean {
  return (
    isKnown(content.text) || resolvePaths(name, context).some((file) => isKnown(file) && fileKind(file) === 'file')
  );
}

function write(name: string, contents: readonly Value[], append: boolean, { place }: Call, context: Context): void {
  const key = openFile(name, append, context);
  if (key !== undefined) {
    writeTo(key, contents, context);
    runStartupFile(key, place, context);
  }
}
