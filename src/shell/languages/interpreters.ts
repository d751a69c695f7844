import path from 'node:path';
import { findNodeScript } from '../../code/modules/node.ts';
import { joinLists } from '../../text/lists.ts';
import type { Context, ShellCall } from '../context.ts';
import { recordBlindSpot } from '../findings.ts';
import { noteUnseenWrites } from '../programs/files/made.ts';
import { guessOutput } from '../programs/guess.ts';
import { findHandedCall } from '../programs/handed.ts';
import { contentOf, locateFile, textOf } from '../programs/locate.ts';
import type { Interpreter } from '../programs/schema.ts';
import { askToSplit, judgeAbsent } from '../programs/scripts.ts';
import { print, readStream, withFileContents } from '../state/files.ts';
import { optionValues, readOptions } from '../values/options.ts';
import { literal, textsOf, type Value } from '../values/value.ts';
import { derive } from '../values/widen.ts';
import { checkCode } from './code.ts';
import { sourceReason } from './source/reasons.ts';
import { joinStrings } from './source/search.ts';
import type { Code } from './source/types.ts';

const DECODES =
  /b64decode|decode_?(?:base)?64|base64_decode|\batob\b|Buffer\.from|fromhex|fromCharCode|\b(?:chr|pack)\b|rot_?13|::-1/;

/** Finds the code that an interpreter is given: inline, in files or on its input. */
export function runInterpreter(call: ShellCall, interpreter: Interpreter, context: Context): void {
  const { inline, files, module, isInput, callsAll, words } = findCode(call, interpreter, context);
  const codes = inline.map((value): Code => ({ ...withFileContents(value, context), isInput }));
  for (const { name, isGuess } of files) {
    for (const found of locateFile(name, context)) {
      const content = contentOf(found, context);
      if ((!isGuess || content) && askToSplit(found, call.place, context)) {
        continue;
      }
      if (content) {
        codes.push({ ...content, path: found.path, callsAll });
      } else if (found.kind === 'unknown' && !isGuess) {
        judgeAbsent(found, false, call.place, context);
      }
    }
  }
  for (const code of module === undefined ? codes : [{ text: '', module }, ...codes]) {
    checkCode(code, interpreter, { ...call, words }, context);
  }

  const handed = codes.length === 0 ? findHandedCall(call.words) : undefined;
  if (handed) {
    const reason = sourceReason('handed', { runner: call.program, program: handed.program });
    recordBlindSpot(reason, handed, call.place, context);
  }
  // awk writes files only with `>`.
  if (!interpreter.inline || codes.some(({ text }) => text.includes('>'))) {
    const operands = call.words.filter(({ text }) => !files.some(({ name }) => name === text));
    noteUnseenWrites(context, textsOf([...operands, ...codes]).join(' '));
  }
  if (context.streams[1]?.key !== undefined) {
    const origin = inline.some(({ text }) => DECODES.test(text)) ? 'computed' : 'opaque';
    const strings = codes.map(({ text }) => literal(joinStrings(text)));
    print([derive([guessOutput(call, context), ...strings], '…', origin)], context);
  }
}

type Found = Pick<Code, 'module' | 'isInput' | 'callsAll'> & {
  inline: readonly Value[];
  /** A file that `isGuess` may be none that runs, so nothing is said if it is not there. */
  files: Array<{ name: string; isGuess?: boolean }>;
  /** The code's own arguments. */
  words: readonly Value[];
};

function findCode({ program, words }: ShellCall, interpreter: Interpreter, context: Context): Found {
  const { code, file, module, valued, extension } = interpreter;
  const verb = /^(?:go|deno|bun|tsx)$/.test(program)
    ? /^(?:run|eval|watch)$/.exec(words[0]?.text ?? '')?.[0]
    : undefined;
  // Python's own options end with `-c` or `-m`.
  const firstOperand = words.findIndex(({ text }) => text[0] !== '-');
  const options = firstOperand === -1 ? words : words.slice(0, firstOperand);
  const last = module ? options.findIndex(({ text }) => /^-[a-zA-Z]*[cm]$/.test(text)) : -1;
  const own = words.slice(verb ? 1 : 0, last === -1 ? undefined : last + 2);
  const parsed = readOptions(own, joinLists(code, file, module, valued));
  const operands: Value[] = [...parsed.operands, ...(last === -1 ? [] : words.slice(last + 2))];
  const inline = optionValues(parsed, code);
  const files: Found['files'] = optionValues(parsed, file).map(({ text }) => ({
    name: findEntry(text, extension, context),
  }));
  const [name] = optionValues(parsed, module);
  if (name || program === 'pytest') {
    return findModule(name?.text ?? program, operands);
  }
  const isTraced = extension === '.py' || extension === '.js';
  if (inline.length > 0 || (interpreter.inline && files.length > 0)) {
    return { inline, files, words: isTraced ? operands : words };
  }
  const [first] = operands;
  const rest = { files, words: isTraced ? operands.slice(1) : words };
  if (first && (interpreter.inline || verb === 'eval')) {
    return { ...rest, inline: [first] };
  }
  if (first && first.text !== '-') {
    return { ...rest, inline, files: [...files, { name: findEntry(first.text, extension, context) }] };
  }
  return { ...rest, inline: context.streams[0]?.contents ? readStream(0, context) : [], isInput: true };
}

/** A module may be a local one, or a tool that runs the scripts or the module among its arguments. */
function findModule(module: string, words: readonly Value[]): Found {
  const isTest = /^(?:pytest|unittest|doctest)$/.test(module);
  const isRunner = /^(?:cProfile|profile|pdb|ipdb|trace|coverage|debugpy|runpy|memory_profiler|streamlit)$/.test(
    module,
  );
  const at = isRunner ? words.findIndex(({ text }) => text === '-m' || text.endsWith('.py')) : -1;
  if (words[at]?.text === '-m' && words[at + 1]) {
    return findModule(words[at + 1]!.text, words.slice(at + 2));
  }
  const names = (isTest ? words : at === -1 ? [] : [words[at]!]).map(({ text }) => text.split('::')[0]!);
  const files = names.filter((name) => name.endsWith('.py')).map((name) => ({ name, isGuess: true }));
  return {
    inline: [],
    files,
    module: files.length > 0 ? undefined : module,
    callsAll: isTest,
    words: words.slice(at + 1),
  };
}

/** The file that runs for a name without its ending, or for a folder. */
function findEntry(name: string, extension: string | undefined, context: Context): string {
  const read = (file: string) =>
    locateFile(file, context)
      .map((found) => textOf(found, context))
      .find((text) => text !== undefined);
  if (extension === '.js') {
    return findNodeScript(name, read)?.path ?? name;
  }
  const guesses =
    extension && path.extname(name) === '' ? [name, `${name}/__main__${extension}`, name + extension] : [];
  return guesses.find((guess) => read(guess) !== undefined) ?? name;
}
