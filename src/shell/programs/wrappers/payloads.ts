// The forms in which a wrapper can be given its command.
import type { Context, ShellCall } from '../../context.ts';
import type { CodePlace } from '../../syntax/unit.ts';
import { judgeUnreadable } from '../../unreadable.ts';
import { programName } from '../../values/mentions.ts';
import { type Options, optionValues } from '../../values/options.ts';
import { concat, concatAll, joinValues, literal, madeFrom, NEWLINE, slice, type Value } from '../../values/value.ts';
import { anyNumberOf, summarize } from '../../values/widen.ts';
import { programOfPackage } from '../catalog.ts';
import { inChild, runInShell } from '../child.ts';
import { programReason } from '../reasons.ts';
import type { Wrapper } from '../schema.ts';
import { runScriptFile } from '../scripts.ts';
import { runManagedScript } from './managed.ts';

/** Runs the commands that options hold, and returns whether there were any. */
export function runOptions(
  { program, words, place }: ShellCall,
  wrapper: Wrapper,
  parsed: Options,
  context: Context,
): boolean {
  if (parsed.options.length === 0) {
    return false;
  }
  const values = (options: string | undefined) => optionValues(parsed, options);
  for (const code of values(wrapper.code)) {
    runInShell(code, program, place, context);
  }
  for (const file of values(wrapper.file)) {
    inChild({ name: program }, context, (inner) => runScriptFile(file, place, inner));
  }
  for (const list of values(wrapper.argv)) {
    runList(list, place, context);
  }
  for (const text of values(wrapper.split)) {
    // `env -S` splits as a shell would, and `\_` is one more way to write a space.
    const spaced = { ...text, text: text.text.replaceAll('\\_', '  ').replace(/[\n#]/g, ' ') };
    runInShell(concatAll(literal(`${program} `), spaced, literal(' "$@"')), program, place, context, words);
  }
  for (const setting of values(wrapper.settings)) {
    const [key] = /^(?:[\w.-]+=(?:exec=)?|\w+Command )?/.exec(setting.text)!;
    runSetting(slice(setting, key.length), program, place, context);
  }
  return [wrapper.code, wrapper.file, wrapper.argv, wrapper.split].some((options) => values(options).length > 0);
}

/** Returns whether the operands were run. */
export function runOperands({ program, words, place }: ShellCall, runs: Wrapper['runs'], context: Context): boolean {
  if (runs === 'setting') {
    for (const value of words.slice(1)) {
      runSetting(value, program, place, context);
    }
    return false;
  }
  const isProgram = words.length > 1 && words[0]!.text !== ';' && !words[0]!.text.includes(' ');
  if (runs === undefined || (runs === 'command' && isProgram)) {
    context.shell.runProgram(words, place, context);
  } else if (runs === 'package') {
    runPackage(words, place, context);
  } else if (runs === 'script') {
    runManagedScript(words, place, context);
  } else if (runs === 'keys') {
    runInShell(joinValues(words.map(typeKey), ''), program, place, context);
  } else {
    for (const code of runs === 'each' ? words : [joinValues(words, ' ')]) {
      runInShell(code, program, place, context);
    }
  }
  return true;
}

/** Runs a program that is named by its package, as in `npx tool@2`. */
export function runPackage([name, ...words]: readonly Value[], place: CodePlace, context: Context): void {
  const program = programOfPackage(name!.text);
  // A scope such as `@team/` is no folder.
  const bare = program.startsWith('@') ? programName(program) : program;
  context.shell.runProgram([bare === name!.text ? name! : madeFrom([name!], bare), ...words], place, context);
}

// Which keys name commands differs by program, so any value that reads like a guarded command counts.
function runSetting(value: Value, name: string, place: CodePlace, context: Context): void {
  const isShell = value.text.startsWith('!');
  const { mention } = summarize([value]);
  if (isShell || mention?.call) {
    runInShell(concat(slice(value, isShell ? 1 : 0), literal(' "$@"')), name, place, context, [anyNumberOf([])]);
  }
}

function runList(list: Value, place: CodePlace, context: Context): void {
  let texts: unknown;
  try {
    texts = JSON.parse(list.text);
  } catch {
    judgeUnreadable(list, programReason('argumentList'), place, context);
  }
  if (Array.isArray(texts) && texts.length > 0) {
    const words = texts.map((text) => madeFrom([list], String(text)));
    context.shell.runProgram(words, place, context);
  }
}

function typeKey(word: Value): Value {
  if (/^(?:Enter|KPEnter|C-[mjcu]|;)$/i.test(word.text)) {
    return NEWLINE;
  }
  return /^(?:Space|Tab)$/i.test(word.text) ? literal(' ') : word;
}
