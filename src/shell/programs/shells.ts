import type { Context, ShellCall } from '../context.ts';
import { recordInvocation } from '../findings.ts';
import { shellReason } from '../reasons.ts';
import { forEachChoice } from '../state/choices.ts';
import { readStream } from '../state/files.ts';
import { ownValues, setArguments, setBinding } from '../state/variables.ts';
import type { CodePlace } from '../syntax/unit.ts';
import { runUnreadable } from '../unreadable.ts';
import { isKnown, soleHole } from '../values/holes.ts';
import { hasOption, optionValues, readOptions } from '../values/options.ts';
import { joinValues, literal, type Value } from '../values/value.ts';
import { derive } from '../values/widen.ts';
import { inChild } from './child.ts';
import { checkHanded } from './handed.ts';
import { runScriptFile } from './scripts.ts';
import { runStartupVariables } from './startup.ts';

export function runShell(call: ShellCall, dialect: Context['dialect'], context: Context): void {
  inChild({ name: call.program, dialect }, context, (inner) => {
    if (dialect === 'powershell') {
      recordInvocation({ ...call, words: [] }, context);
      runForeignShell(call, inner);
    } else {
      runBourneShell(call, context, inner);
    }
  });
}

function runBourneShell(call: ShellCall, outer: Context, context: Context): void {
  const { place, program } = call;

  const words = call.words.map((word) => ({ ...word, text: normalizeOption(word.text) }));
  const parsed = readOptions(words, '-o -O --rcfile --init-file');
  const operands = call.words.slice(call.words.length - parsed.operands.length);
  const isInline = hasOption(parsed, '-c');
  // Inline code is left out, since what it runs is reported on its own.
  recordInvocation({ ...call, words: call.words.filter((word) => !isInline || word !== operands[0]) }, outer);
  if (
    hasOption(parsed, '--version --help') ||
    (hasOption(parsed, '-n') && !call.words.some(({ text }) => /^\+|^-\w*i/.test(text)))
  ) {
    return;
  }
  context.session.unusual ||= hasOption(parsed, '-O -k --posix');
  runStartupVariables(place, context);
  const homes = hasOption(parsed, '-l -i --login') ? ownValues('HOME', context) : [];
  const profiles = homes.flatMap(({ text }) =>
    ['.bash_profile', '.profile', '.bashrc'].map((name) => literal(`${text}/${name}`)),
  );
  for (const file of [...optionValues(parsed, '--rcfile --init-file'), ...profiles]) {
    runScriptFile(file, place, context);
  }

  const [first, ...rest] = operands;
  // An unknown word could be `-c` or `-s`.
  if (!isInline && (soleHole(first?.text ?? '') || parsed.options.some(({ name }) => !isKnown(name)))) {
    checkHanded(call, context);
  }
  if (isInline && first) {
    setName(rest[0], context);
    setArguments(rest[0]?.splits ? rest : rest.slice(1), context);
    context.shell.runText(first, program, place, context);
  } else if (first && !hasOption(parsed, '-s')) {
    setName(first, context);
    setArguments(first.splits ? operands : rest, context);
    runScriptFile(first, place, context);
  } else {
    setArguments(operands, context);
    runInput(program, place, context);
  }
}

// bash takes these with one dash too.
const LONG_OPTION = /^-(?:debugger|init-file|login|noediting|noprofile|norc|posix|rcfile|restricted|verbose)$/;

// `+o` takes a value like `-o`, other options that are switched off do not matter, and a lone `-` ends the options.
function normalizeOption(text: string): string {
  if (text === '-' || LONG_OPTION.test(text)) {
    return `-${text}`;
  }
  if (/^\+[A-Za-z]+$/.test(text)) {
    return `-x${text.replace(/[^coO]/g, '')}`;
  }
  // Wherever `o` stands among other letters, its value is the next word.
  return text.replace(/^(-[A-Za-z]*?)([oO])([A-Za-z]{1,8})$/, '$1$3$2');
}

export function setName(name: Value | undefined, context: Context): void {
  if (name) {
    setBinding('0', [{ items: [name], attributes: '', process: context.process }], context);
  }
}

/** Runs standard input as shell text, if the command supplies any. */
export function runInput(runner: string, place: CodePlace, context: Context): void {
  if (context.streams[0]?.contents) {
    forEachChoice(readStream(0, context), context, (text) => context.shell.runText(text, runner, place, context));
  }
}

function runForeignShell({ program, words, place }: ShellCall, context: Context): void {
  const index = words.findIndex(({ text }) => /^(?:-(?:c\w*|f|file|e|ec|enc\w*)|\/[ck])$|\.\w+$/i.test(text));
  const option = words[index]?.text.toLowerCase();
  const rest = words.slice(index + 1);
  if (option === undefined) {
    const operands = words.filter(({ text }) => text[0] !== '-');
    if (operands.length === 0) {
      runInput(program, place, context);
    } else {
      context.shell.runText(joinValues(operands, ' '), program, place, context);
    }
  } else if (option.startsWith('-e')) {
    runUnreadable(derive(rest, '…', 'decoded'), shellReason('textRunBy', { runner: program }), place, context);
  } else if (/^[-/][ck]\w*$/.test(option)) {
    context.shell.runText(joinValues(rest, ' '), program, place, context);
  } else {
    runScriptFile((option.startsWith('-f') ? rest[0] : undefined) ?? words[index]!, place, context);
  }
}
