// What all runners share: a task is shell text that runs in a folder, with some variables.
import { parseEnv } from 'node:util';
import { escapeRegExp } from '../../../text/escape.ts';
import { LETTER } from '../../../text/files.ts';
import type { Context, ShellCall } from '../../context.ts';
import { isStrained } from '../../limits.ts';
import { inChild, runInSh, runInShell } from '../../programs/child.ts';
import { enter } from '../../state/enter.ts';
import { ownValues, readVariable } from '../../state/variables.ts';
import { findMention } from '../../values/mentions.ts';
import { literal, replaceIn, slice, type Value } from '../../values/value.ts';
import { asOne, derive } from '../../values/widen.ts';
import { readOptionalFiles } from './files.ts';

/** `file` and `name` tell tasks apart, so that one which starts itself is followed once. */
type Task = { file: string; name: string; folder?: string | undefined };

export function inTask(
  { file, name, folder }: Task,
  call: ShellCall,
  context: Context,
  action: (inner: Context) => void,
): void {
  const key = `${file}\0${name}`;
  if (!context.expanding.includes(key)) {
    inChild({ name: call.program }, { ...context, streams: {}, expanding: [...context.expanding, key] }, (inner) => {
      if (folder !== undefined) {
        enter([folder], inner);
      }
      action(inner);
    });
  }
}

/** Runs one command of a task, or a whole script that starts with `#!`. */
export function runRecipe(text: string, call: ShellCall, context: Context, words: readonly Value[] = []): void {
  // A large build has thousands of lines, of which those that only compile need no second look.
  if (isStrained() && !mayReachGuarded(text)) {
    return;
  }
  const code = withMarks(text, call);
  const interpreter = /^\s*#!(?:\S*\/env(?: -S)? )? *(\S+)/.exec(text)?.[1];
  if (interpreter === undefined || /\b(?:ba|z|da)?sh$/.test(interpreter)) {
    const dialect = interpreter?.endsWith('zsh') ? 'zsh' : 'bash';
    runInShell(code, call.program, call.place, { ...context, dialect }, words);
  } else {
    const input = { ...context, streams: { 0: { contents: [code] } } };
    context.shell.runProgram([literal(interpreter), literal('-'), ...words], call.place, input);
  }
}

const STARTERS =
  'g?make (?:ba|z)?sh p?np[mx] yarn bunx? task just mise turbo lerna nx run-[sp] npm-run-all2? conc(?:urrently)? wireit ' +
  'node deno tsx ts-node zx python[0-9.]* ruby perl php';
const STARTS_SCRIPT = new RegExp(
  [
    String.raw`\.(?:(?:ba)?sh|py|[cm]?[jt]s)\b`,
    String.raw`(?:^[@-]?|[;&|] ?)[${LETTER}.]{1,40}/[${LETTER}/-]+(?:\s|$)`,
    String.raw`(?:^|[\s;&|@])(?:\./[${LETTER}/-]+|${STARTERS.replaceAll(' ', '|')})(?:\s|$)`,
  ].join('|'),
  'm',
);

/** Whether a text names a guarded program, or a script or runner that could lead to one. */
export function mayReachGuarded(text: string): boolean {
  return STARTS_SCRIPT.test(text) || findMention(text) !== undefined;
}

/** What a command prints, without its last line end. */
export function outputOf(text: string, call: ShellCall, context: Context): string {
  const outputs = context.shell.capture(context, (inner) =>
    runInSh(withMarks(text, call), call.program, call.place, inner),
  );
  return asOne(outputs).text.replace(/(?<!\n)\n+$/, '');
}

// A value from the command line may be a secret, and redaction must find where it was typed.
function withMarks(text: string, { words }: ShellCall): Value {
  const given = words
    .map((word) => slice(word, /^[\w.-]+=/.exec(word.text)?.[0].length ?? 0))
    .filter((value) => value.marks.length > 0 && value.text.length > 3 && text.includes(value.text));
  if (given.length === 0) {
    return literal(text);
  }
  const pattern = new RegExp(given.map((value) => escapeRegExp(value.text)).join('|'), 'g');
  return replaceIn(literal(text), pattern, (match) => given.find((value) => value.text === match));
}

/** A variable of the runner's environment, or `undefined` if it is not set. An inherited value stays unknown. */
export function fromEnvironment(name: string, context: Context): string | undefined {
  const { inheritedEnv } = context.session.options;
  const isSet =
    ownValues(name, context).length > 0 ||
    /^(?:HOME|PWD)$/.test(name) ||
    (inheritedEnv && Object.hasOwn(inheritedEnv, name));
  const values =
    isSet && /^\w+$/.test(name) ? readVariable(name, context).flatMap(({ items }) => items.slice(0, 1)) : [];
  return values.length > 0 ? asOne(values).text : undefined;
}

export function exportText(name: string, text: string, call: ShellCall, context: Context): void {
  context.shell.setEnvironment(name, withMarks(text, call), call.place, context);
}

/** Exports the variables of a file such as `.env` that are not set yet. */
export function loadDotenv(name: string, call: ShellCall, context: Context): void {
  for (const { text } of readOptionalFiles(name, call, context)) {
    for (const [variable, value = ''] of Object.entries(parseEnv(text))) {
      if (fromEnvironment(variable, context) === undefined) {
        exportText(variable, value.includes('$') ? unknownFrom(value) : value, call, context);
      }
    }
  }
}

/** Unknown text that remembers any guarded name in the texts that it was made from. */
export function unknownFrom(...texts: string[]): string {
  return derive(texts.map(literal), '…', 'opaque').text;
}

/** One text that stands for all of these, with an unknown part where they differ. */
export function oneText(texts: readonly string[]): string {
  return asOne([...new Set(texts)].map(literal)).text;
}

export function quoteText(text: string): string {
  return /^[\w./:=@-]+$/.test(text) ? text : `'${text.replaceAll("'", String.raw`'\''`)}'`;
}
