import path from 'node:path';
import { optionValues, readOptions } from '../values/options.ts';
import type { ShellCall, Context } from '../context.ts';
import { recordBlindSpot } from '../findings.ts';
import { listed } from '../programs/catalog.ts';
import { locateFile, textOf } from '../programs/locate.ts';
import { guessOutput } from '../programs/output.ts';
import type { Interpreter } from '../programs/schema.ts';
import { describe, judgeAbsent } from '../programs/scripts.ts';
import { findHandedCall, noteHandled } from '../programs/unfamiliar.ts';
import { print, readStream, withFileContents } from '../state/files.ts';
import { literal } from '../values/value.ts';
import type { Value } from '../values/value.ts';
import { derive } from '../values/widen.ts';
import { checkCode, joinStrings } from './code.ts';
import type { Code } from './code.ts';

const DECODES =
  /b64decode|decode_?(?:base)?64|base64_decode|\batob\b|Buffer\.from|fromhex|fromCharCode|\b(?:chr|pack)\b|rot_?13|::-1/;

/** Finds the code that an interpreter is given: inline, in files or on its input. */
export function runInterpreter(call: ShellCall, interpreter: Interpreter, context: Context): void {
  const { inline, files } = findCode(call, interpreter, context);
  const codes = inline.map((value): Code => ({
    text: withFileContents(value, context).text,
    subject: `The code given to ${call.program}`,
  }));
  for (const { name, isGuess } of files) {
    for (const found of locateFile(name, context)) {
      const text = textOf(found, context);
      if (text !== undefined) {
        codes.push({ text, subject: `The file ${describe(found.path)}`, path: found.path });
      } else if (found.kind === 'unknown' && !isGuess) {
        judgeAbsent(found, false, call.place, context);
      }
    }
  }
  for (const code of codes) {
    checkCode(code, interpreter, call, context);
  }

  const handed = codes.length === 0 ? findHandedCall(call.words) : undefined;
  if (handed) {
    recordBlindSpot(
      `${call.program} is handed a call to ${handed.program}, and may run it.`,
      handed,
      call.place,
      context,
    );
  }
  // awk writes files only with `>`.
  if (!interpreter.inline || codes.some(({ text }) => text.includes('>'))) {
    const operands = call.words.filter(({ text }) => !files.some(({ name }) => name === text));
    noteHandled([...operands, ...codes].map(({ text }) => text).join(' '), context);
  }
  if (context.streams[1]?.key !== undefined) {
    const origin = inline.some(({ text }) => DECODES.test(text)) ? 'computed' : 'opaque';
    print(
      [derive([guessOutput(call, context), ...codes.map(({ text }) => literal(joinStrings(text)))], '…', origin)],
      context,
    );
  }
}

type Found = { inline: Value[]; files: Array<{ name: string; isGuess?: boolean }> };

function findCode({ program, words }: ShellCall, interpreter: Interpreter, context: Context): Found {
  const { code, file, module, valued, extension } = interpreter;
  const verb = /^(?:go|deno|bun|tsx)$/.test(program)
    ? /^(?:run|eval|watch)$/.exec(words[0]?.text ?? '')?.[0]
    : undefined;
  const parsed = readOptions(verb ? words.slice(1) : words, listed(code, file, module, valued));
  const inline = optionValues(parsed, listed(code));
  const files: Found['files'] = optionValues(parsed, listed(file)).map(({ text }) => ({ name: text }));
  const guess = (name: string) =>
    [`${name}${extension}`, `${name}/${extension === '.py' ? '__main__' : 'index'}${extension}`].map((each) => ({
      name: each,
      isGuess: true,
    }));
  const modules = optionValues(parsed, listed(module));
  files.push(...modules.flatMap(({ text }) => guess(text.replaceAll('.', '/'))));

  const [first] = parsed.operands;
  if (inline.length > 0 || modules.length > 0 || (interpreter.inline && files.length > 0)) {
    return { inline, files };
  }
  if (first && (interpreter.inline || verb === 'eval')) {
    inline.push(first);
  } else if (first && first.text !== '-') {
    files.push({ name: first.text }, ...(extension && path.extname(first.text) === '' ? guess(first.text) : []));
  } else if (context.streams[0]?.contents) {
    inline.push(...readStream(0, context));
  }
  return { inline, files };
}
