import type { ShellCall, Context } from '../context.ts';
import { recordBlindSpot, recordDoubt, recordInvocation } from '../findings.ts';
import { toCall } from '../call.ts';
import { judgeUnreadable } from '../unreadable.ts';
import { forgetVariables } from '../state/variables.ts';
import { display, HOLE, HOLE_START, holesIn, isKnown, soleHole } from '../values/holes.ts';
import { findMention, guardedNames, programName, readGlimpse } from '../values/mentions.ts';
import type { Mention } from '../values/mentions.ts';
import { mayBe } from '../values/patterns.ts';
import { literal } from '../values/value.ts';
import type { Value } from '../values/value.ts';
import { summarize } from '../values/widen.ts';
import { lookUpProgram } from './catalog.ts';
import { asGuess, inChild } from './child.ts';
import { runExecutable } from './executables.ts';
import { printOutput } from './output.ts';

/** A program that is not known to leave its arguments alone may run them. */
export function runUnfamiliar(call: ShellCall, context: Context): void {
  const { words, place, program } = call;
  noteHandled(words.map(({ text }) => text).join(' '), context);
  const start = checkHanded(call, context)
    ? -1
    : words.findIndex(({ text }, index) => isRunner(text, index < words.length - 1));
  if (start !== -1) {
    asGuess(`${nameOf(call)} is handed a script that calls a guarded program, and may run it.`, place, context, () => {
      inChild({ name: program }, { ...context, streams: {} }, (inner) =>
        context.shell.runProgram(toCall(words.slice(start), place), inner),
      );
    });
  }
}

/** Records a blind spot if the arguments or the input hold a guarded call, and returns whether they do. */
export function checkHanded(call: ShellCall, context: Context): boolean {
  const words = call.name.text.includes(' ') ? [call.name, ...call.words] : call.words;
  const mention = findHandedCall(words) ?? onlyCall(summarize(context.streams[0]?.contents ?? []).mention);
  if (mention) {
    recordBlindSpot(
      `${nameOf(call)} is handed a call to ${mention.program}, and may run it.`,
      mention,
      call.place,
      context,
    );
  }
  return mention !== undefined;
}

function nameOf({ program }: ShellCall): string {
  return /^[\w.+-]{1,40}$/.test(program) ? program : 'A program of unknown name';
}

function isRunner(text: string, hasArguments: boolean): boolean {
  const entry = hasArguments ? lookUpProgram(programName(text)) : undefined;
  return entry?.shell !== undefined || entry?.interpreter !== undefined || /^\.{0,2}\/\S*\.sh$/.test(text);
}

export function noteHandled(text: string, { session }: Context): void {
  (session.handled ??= []).push(text);
}

/** Finds a guarded name followed by a subcommand, in separate arguments or in one. */
export function findHandedCall(words: readonly Value[]): Mention | undefined {
  for (const [index, word] of words.entries()) {
    const program = programName(word.text.replace(/^-[\w-]+=/, ''));
    if (guardedNames().includes(program) && !word.text.includes('://')) {
      const rest = words.slice(index + 1, index + 40).map(({ text }) => text);
      const { glimpse, open } = readGlimpse(rest);
      const isOptionValue = /^-./.test(words[index - 1]?.text ?? '') && words[index - 1]!.text !== '--';
      const hasSubcommand =
        glimpse.length === 2 ||
        (glimpse.length === 1 && !isOptionValue && (rest.length > 1 || glimpse[0]!.includes('-')));
      if (hasSubcommand || (open && (!isOptionValue || glimpse.length > 0 || !isKnown(rest[0]!)))) {
        return { program, glimpse, call: true, leading: true };
      }
    } else {
      const mention = onlyCall(isKnown(word.text) ? findMention(word.text) : summarize([word]).mention);
      if (mention) {
        return mention;
      }
    }
  }
  return undefined;
}

function onlyCall(mention: Mention | undefined): Mention | undefined {
  return mention?.call ? mention : undefined;
}

/** A command whose name is not known, or only in part. */
export function runUnknownProgram(call: ShellCall, context: Context): void {
  const { program, place, words } = call;
  const isGlob = holesIn(program).every(({ origin }) => origin === 'glob');
  const hasLetters = /[a-z]{2}/.test(program.replace(HOLE, ''));
  // A lone star matches anything, so what lies in the folder decides.
  const guess = guardedNames().find(
    (name) =>
      (((isGlob && !/(?:^|(?<!bin)\/)\*$/.test(display(call.name.text))) || hasLetters) && mayBe(program, name)) ||
      isNamedAfter(program, name),
  );
  const mention =
    guess === undefined ? summarize([call.name]).mention : { program: guess, glimpse: [], call: true, leading: true };
  recordInvocation({ ...call, program: program.replace(HOLE, '…') }, context);
  if (guess !== undefined && soleHole(program) && !isGlob) {
    context.shell.runProgram(toCall([literal(guess), ...words], place), context);
  } else if (mention) {
    const glimpse = mention.glimpse.length > 0 ? mention.glimpse : readGlimpse(words.map(({ text }) => text)).glimpse;
    recordBlindSpot(`A program of unknown name may be ${mention.program}.`, { ...mention, glimpse }, place, context);
  } else if (hasLetters && !isGlob && lookUpProgram(program.split(HOLE_START, 1)[0]!)?.interpreter) {
    recordDoubt('The name of a program cannot be read.', place, context);
  } else if (!isGlob || context.remote) {
    // The name could also be a builtin such as `read`, or a function.
    if (judgeUnreadable(call.name, 'The name of a program', place, context) && !call.name.text.includes('/')) {
      forgetVariables(context);
    }
  }
  if (!mention) {
    if (isGlob || hasLetters || context.session.writtenNames) {
      runExecutable(call, false, context);
    }
    runUnfamiliar(call, context);
  }
  printOutput(call, context);
}

// An inherited `$ALIYUN` or `$ALIYUN_BIN` is there to name that program.
function isNamedAfter(program: string, name: string): boolean {
  const hole = soleHole(program);
  return (
    hole?.origin === 'inherited' &&
    hole.typed.toLowerCase().replace(/^\$|_?(?:cli|bin|cmd|path|exe)(?=_|$)/g, '') === name
  );
}
