// Programs that write files, which the same command may go on to run.
import path from 'node:path';
import type { Context, PlainCall, ShellCall } from '../../context.ts';
import { cellOf } from '../../state/cells.ts';
import { fileContents, readStream, withFileContents } from '../../state/files.ts';
import { firstPath } from '../../state/folders.ts';
import { folderKey } from '../../state/keys.ts';
import { hasOption, optionTexts, optionValues, readOptions } from '../../values/options.ts';
import { EMPTY, literal, textsOf, type Value } from '../../values/value.ts';
import { derive } from '../../values/widen.ts';
import type { ProgramFacts } from '../catalog.ts';
import { guessOutput } from '../guess.ts';
import { listAwkOutputs } from './awk.ts';
import { copyFiles } from './copies.ts';
import { listOutputs } from './outputs.ts';
import { noteUnpacking } from './unpackers.ts';
import { writeFile } from './write.ts';

export function writeFiles(call: ShellCall, facts: ProgramFacts | undefined, context: Context): void {
  const { program, words } = call;
  noteUnpacking(call, facts, context);
  if (copiesFiles(program)) {
    copyFiles(call, context);
  } else if (program === 'tee' || program === 'sponge') {
    const appends = hasOption(readOptions(words, '', Infinity), '-a --append');
    const contents = context.streams[0]?.contents ?? readStream(0, context);
    for (const name of listWritten(call, facts)) {
      writeFile(name, contents, appends, call, context);
    }
  } else if (program === 'mkdir') {
    for (const { text } of readOptions(words, '-m', Infinity).operands) {
      context.store.set(folderKey(firstPath(text, context)), [cellOf([EMPTY])]);
    }
  } else {
    for (const name of listWritten(withScripts(call, context), facts)) {
      const edited = /^(?:g?sed|[gmn]?awk|perl|patch|ruby)$/.test(program) ? [name] : [];
      const sources = (program === 'dd' ? ddOperands('if=', words) : edited).flatMap((file) =>
        fileContents(file, context),
      );
      writeFile(name, [derive([guessOutput(call, context), ...sources], '…', 'computed')], false, call, context);
    }
  }
}

export function copiesFiles(program: string): boolean {
  return /^(?:cp|mv|ln|install|rsync|scp)$/.test(program);
}

/** The files that a program is told to write, unless it `copiesFiles`. */
export function listWritten({ program, words }: PlainCall, facts: ProgramFacts | undefined): string[] {
  if (program === 'tee' || program === 'sponge') {
    return textsOf(readOptions(words, '', Infinity).operands);
  }
  if (facts?.downloader) {
    const option = program === 'wget' ? '-O --output-document' : '-o --output';
    const folderOption = '-P --directory-prefix --output-dir';
    const parsed = readOptions(words, `${option} ${folderOption}`, Infinity);
    const folder = optionTexts(parsed, folderOption)[0] ?? '.';
    const named = optionTexts(parsed, option);
    const keepsName = named.length === 0 && (program !== 'curl' || hasOption(parsed, '-O --remote-name'));
    const urls = keepsName ? textsOf(parsed.operands).filter((text) => text.includes('/')) : [];
    return [
      ...named.filter((name) => name !== '-'),
      ...urls.map((url) => `${folder}/${path.basename(url.split('?', 1)[0]!)}`),
    ];
  }
  if (facts?.interpreter?.inline) {
    return listAwkOutputs(words);
  }
  if (program === 'dd') {
    return ddOperands('of=', words);
  }
  const editsInPlace =
    program === 'patch' ||
    (/^(?:g?sed|perl|ruby)$/.test(program) && words.some(({ text }) => /^-[a-zE]{0,4}i|^--in-place/.test(text)));
  const edited = editsInPlace ? textsOf(readOptions(words, '-e -f', Infinity).operands).filter(Boolean) : [];
  // What an archiver makes is no text, and what it unpacks is noted by folder.
  return facts?.unpackers ? edited : [...edited, ...listOutputs({ program, words })];
}

function ddOperands(key: string, words: readonly Value[]): string[] {
  return words.flatMap(({ text }) => (text.startsWith(key) ? text.slice(key.length) : []));
}

// A script file of sed or awk may name files to write, as a script among the words does.
function withScripts(call: ShellCall, context: Context): ShellCall {
  const files = listScriptFiles(call);
  const scripts = files
    .flatMap(({ text }) => fileContents(text, context))
    .map((file) => withFileContents(file, context));
  return files.length > 0
    ? { ...call, words: [...call.words, literal('-e'), literal(textsOf(scripts).join('\n'))] }
    : call;
}

export function listScriptFiles({ program, words }: PlainCall): Value[] {
  const flags = '-f --file';
  return /^(?:g?sed|[gmn]?awk)$/.test(program) ? optionValues(readOptions(words, flags, Infinity), flags) : [];
}
