// Code in other languages is not interpreted. It is a blind spot when it names a guarded program and can start one.
import path from 'node:path';
import { optionValues, readOptions } from '../builtins/options.ts';
import type { Call, Context, Status } from '../context.ts';
import { recordBlindSpot, recordDoubt } from '../findings.ts';
import { spend } from '../limits.ts';
import { toCall } from '../run/command.ts';
import { fileContents, findLink, print, readStream, withFileContents } from '../state/files.ts';
import { ownValues } from '../state/variables.ts';
import { isKnown, soleHole } from '../values/holes.ts';
import { findMention } from '../values/mentions.ts';
import type { Mention } from '../values/mentions.ts';
import { literal } from '../values/value.ts';
import type { Value } from '../values/value.ts';
import { derive, summarize } from '../values/widen.ts';
import { listed } from './catalog.ts';
import { asGuess } from './child.ts';
import { locateFile } from './locate.ts';
import { guessOutput, printOutput } from './output.ts';
import { runProgram } from './program.ts';
import type { Interpreter } from './schema.ts';
import { describe, judgeAbsent, textOf } from './scripts.ts';
import { findHandedCall, noteHandled } from './unfamiliar.ts';

type Code = { text: string; subject: string; path?: string };

export function runInterpreter(call: Call, interpreter: Interpreter, context: Context): void {
  const { code, file, module, valued } = interpreter;
  const isLauncher = /^(?:run|eval)$/.test(call.words[0]?.text ?? '') && /^(?:go|deno|bun)$/.test(call.program);
  const parsed = readOptions(isLauncher ? call.words.slice(1) : call.words, listed(code, file, module, valued));
  const inline = optionValues(parsed, listed(code));
  const modules = optionValues(parsed, listed(module)).map(({ text }) => text.replaceAll('.', '/'));
  const files = [
    ...optionValues(parsed, listed(file)).map(({ text }) => text),
    ...modules.flatMap((name) => [`${name}.py`, `${name}/__main__.py`]),
  ];
  const [first] = parsed.operands;
  if (inline.length === 0 && modules.length === 0 && !(interpreter.inline && files.length > 0)) {
    if (first && (interpreter.inline || (isLauncher && call.words[0]!.text === 'eval'))) {
      inline.push(first);
    } else if (first && first.text !== '-') {
      files.push(
        first.text,
        ...(path.extname(first.text) === '' && interpreter.extension ? [first.text + interpreter.extension] : []),
      );
    } else if (context.streams[0]?.contents) {
      inline.push(...readStream(0, context));
    }
  }

  const codes = inline.map((value): Code => ({
    text: withFileContents(value, context).text,
    subject: `The code given to ${call.program}`,
  }));
  for (const found of files.flatMap((name) => locateFile(name, context))) {
    const text = found.kind === 'written' ? withFileContents(found.content, context).text : textOf(found);
    if (text !== undefined) {
      codes.push({ text, subject: `The file ${describe(found.path)}`, path: found.path });
    } else if (found.kind === 'unknown' && modules.length === 0) {
      judgeAbsent(found, false, call.place, context);
    }
  }
  for (const each of codes) {
    checkCode(each, interpreter, call, context);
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
  if (!interpreter.inline) {
    noteHandled([...call.words, ...codes].map(({ text }) => text).join(' '), context);
  }
  if (context.streams[1]?.key !== undefined) {
    print([derive([guessOutput(call, context), ...codes.map(({ text }) => literal(joinStrings(text)))], '…')], context);
  }
}

const STARTS_PROGRAMS = new RegExp(
  [
    String.raw`\b(?:subprocess|child_process|pexpect|plumbum|shelljs|execa|Open3|ProcessBuilder|getRuntime|__import__|do shell script)\b`,
    String.raw`\b(?:import|from) (?:sh|invoke|fabric|os import)\b`,
    String.raw`\b(?:[pP]open\w*|(?:posix_)?spawn\w*|exec(?:[lv]p?e?|Sync|File\w*)|shell_exec|passthru|proc_open|qx|os\.(?:system|execute))\b`,
    String.raw`(?:\bsystem2?|(?<!\.)\bexec|\bgetattr|\bCommand|\bopen[23])(?:\(| +(?:[("'$@]|q[qw]?\W))|^[ \t]*exec\s`,
    String.raw`\b(?:run|sh|shell|call|cmd)\w*\(\[?\s*f?["'\x60]|\$\x60|%x[({[]`,
  ].join('|'),
  'm',
);
const AWK_PIPE = /\|&?\s*getline|\bprintf?\b[^\n;|]{0,200}\|[^|]/;
// Imports of files beside the code, and names of scripts in its strings.
const NEIGHBOUR =
  /^[ \t]*(?:from|import)[ \t]+\.?([\w.]+)|["'](\.{1,2}\/[\w./-]+)["']|(?<![\w./-])([\w./-]{1,100}\.(?:ba)?sh)\b/gm;
const MOST_NEIGHBOURS = 40;

export function checkCode(code: Code, interpreter: Interpreter | undefined, call: Call, context: Context): void {
  const { place } = call;
  const starts = (text: string) =>
    !interpreter ||
    STARTS_PROGRAMS.test(joinStrings(text)) ||
    (interpreter.backticks === true && /`|open\b.{0,200}\|/.test(text)) ||
    (interpreter.inline === true && AWK_PIPE.test(text));
  const { sources, scripts } = gatherSources(code, interpreter, context);
  const canStart = sources.some(({ text }) => starts(text));
  for (const { text, subject } of sources) {
    const mention = isKnown(text)
      ? findInCode(text)
      : (findInCode(text) ?? summarize([literal(text.replace(/(?<!\uFDD0)[^\uFDD0]/g, ''))]).mention);
    if (mention && (canStart || soleHole(text))) {
      recordBlindSpot(`${subject} may run ${mention.program}.`, mention, place, context);
      return;
    }
    if (mention?.call) {
      context.session.findings.links.push(`${mention.program} `);
    }
  }
  if (soleHole(code.text.trim())) {
    recordDoubt(`${code.subject} cannot be read.`, place, context);
  }
  if (canStart) {
    const mention = findGiven(code, call, context);
    if (mention) {
      recordBlindSpot(
        `${code.subject} starts programs, and is given a call to ${mention.program}.`,
        mention,
        place,
        context,
      );
    }
    asGuess(`${code.subject} may run a script that calls a guarded program.`, place, context, () => {
      for (const script of scripts) {
        runProgram(toCall([literal('bash'), literal(script)], place), { ...context, streams: {} });
      }
    });
  }
}

function gatherSources(
  code: Code,
  interpreter: Interpreter | undefined,
  context: Context,
): { sources: Code[]; scripts: Set<string> } {
  const sources = [{ ...code, text: withoutComments(code.text) }];
  const scripts = new Set<string>();
  const seen = new Set([code.path]);
  for (const source of sources) {
    spend(source.text.length / 16);
    const folder = source.path === undefined ? '.' : path.dirname(source.path);
    for (const [, module, relative, script] of interpreter?.inline && !source.text.includes('sh')
      ? []
      : source.text.matchAll(NEIGHBOUR)) {
      const name = script ?? path.join(folder, relative ?? module!.replaceAll('.', '/'));
      const isScript = /\.(?:ba)?sh$/.test(name) && module === undefined;
      const file = isScript
        ? (script ?? relative!)
        : /\.(?:[cm]?[jt]s|py|rb|pl|php)$/.test(name)
          ? name
          : name + (interpreter?.extension ?? '.js');
      if (seen.size > MOST_NEIGHBOURS || seen.has(file)) {
        continue;
      }
      seen.add(file);
      for (const found of locateFile(file, context).filter((candidate) => textOf(candidate) !== undefined)) {
        if (isScript) {
          scripts.add(found.path);
        } else {
          sources.push({
            text: withoutComments(textOf(found)!),
            subject: `The file ${describe(found.path)}`,
            path: found.path,
          });
        }
      }
    }
  }
  return { sources, scripts };
}

function withoutComments(text: string): string {
  return text.replace(/^[ \t]*(?:#(?![!{])|\/\/).*/gm, '');
}

function joinStrings(text: string): string {
  return text.replace(/["'] ?[+.]{0,2} ?["'](?=\w)/g, '');
}

function findInCode(text: string): Mention | undefined {
  return [findMention(text), findMention(joinStrings(text))].find((mention) => mention?.call || mention?.leading);
}

/** A call that reaches the code through its arguments, its input or a variable that it names. */
function findGiven(code: Code, { words }: Call, context: Context): Mention | undefined {
  const variables = [...context.store.exported]
    .filter((name) => code.text.includes(name))
    .flatMap((name) => ownValues(name, context));
  const settings = words.filter(({ text }) => /^\w+=/.test(text));
  const isCode = (value: Value) => value.text === code.text;
  const mention = findLink(
    [...variables, ...settings, ...(context.streams[0]?.contents ?? [])]
      .filter((value) => !isCode(value))
      .map(onOwnLine),
    context,
  );
  return (
    findHandedCall(words.filter((word) => !isCode(word))) ?? (mention?.leading || mention?.call ? mention : undefined)
  );
}

function onOwnLine({ text }: Value): Value {
  return literal(`\n${text}\n`);
}

const SED_EXECUTES =
  /(?:^|[;\n{])[ \t]*(?:(?:\d+|\$|\/[^/\n]*\/)[ \t]*)?e(?:[\s;]|$)|[/|#,@!:][gipImM\d]*e[gipImM\d]*\s*(?:[;}\n]|$)/;

/** sed only edits, unless its script has the `e` command or flag. */
export function runSed(call: Call, context: Context): Status {
  const parsed = readOptions(call.words, ['-e', '--expression', '-f', '--file'], Infinity);
  const files = optionValues(parsed, ['-f', '--file']).flatMap(({ text }) => fileContents(text, context));
  const given = [
    ...optionValues(parsed, ['-e', '--expression']),
    ...files.map((file) => withFileContents(file, context)),
  ];
  const scripts = given.length > 0 ? given : parsed.operands.slice(0, 1);
  if (scripts.some(({ text }) => SED_EXECUTES.test(text))) {
    const commands = scripts.map(({ text }) => literal(text.replace(/[/|#,@]|(?<![a-z])e(?=\s)/g, '\n')));
    const mention = findLink([...commands, guessOutput(call, context)], context);
    if (mention) {
      recordBlindSpot(`A sed script may run ${mention.program}.`, mention, call.place, context);
    }
  }
  printOutput(call, context);
  return undefined;
}
