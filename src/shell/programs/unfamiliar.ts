import type { Context, ShellCall } from '../context.ts';
import { runsTasks } from '../languages/runners.ts';
import type { AnalysisOptions } from '../types.ts';
import { programName } from '../values/mentions.ts';
import { literal, textsOf, type Value } from '../values/value.ts';
import { lookUpProgram } from './catalog.ts';
import { forgetExports, inChild } from './child.ts';
import { noteUnseenWrites } from './files/made.ts';
import { checkHanded, findHandedCall, splitHanded } from './handed.ts';

/** A program that is not known to leave its arguments alone may run them, with credentials of its own choosing. */
export function runUnfamiliar(call: ShellCall, context: Context): void {
  const { words, place, program } = call;
  noteUnseenWrites(context, textsOf(words).join(' '));
  const { own, calls } = splitHanded(words);
  const rest = calls.flatMap((handed) => handed.slice(1));
  if (checkHanded({ ...call, words: [...own, ...rest] }, context)) {
    return;
  }
  const start = own.findIndex(({ text }, index) => startsCode(text, index < words.length - 1));
  for (const handed of [
    ...calls,
    ...(start === -1 ? [] : [words.slice(start)]),
    ...asRenamed(words, context.session.options),
  ]) {
    inChild({ name: program, where: 'identity' }, { ...context, streams: {} }, (inner) => {
      forgetExports(inner);
      context.shell.runProgram(handed, place, inner);
    });
  }
}

/** Whether such a program would find nothing in these arguments to run. */
export function handsOnNothing(words: readonly Value[], options: AnalysisOptions): boolean {
  return (
    !findHandedCall(words) &&
    !words.some(({ text }) => startsCode(text, true)) &&
    asRenamed(words, options).length === 0
  );
}

function startsCode(text: string, hasArguments: boolean): boolean {
  const program = hasArguments ? programName(text) : '';
  const facts = lookUpProgram(program);
  return (
    runsTasks(program) ||
    facts?.shell !== undefined ||
    facts?.interpreter !== undefined ||
    /^\.{0,2}\/\S*\.sh$/.test(text)
  );
}

// An alias or a copy from earlier may be a guarded program. Only an API's name says so: any tool may `get pods`.
function asRenamed(words: readonly Value[], { recognise }: AnalysisOptions): Value[][] {
  const hasApiName = words.slice(1, 6).some(({ text }) => /^(?:[A-Z][a-z]+[A-Z]\w+|[a-z]+(?:-[a-z]+)+)$/.test(text));
  const program = hasApiName ? recognise?.(textsOf(words)) : undefined;
  return program === undefined ? [] : [[literal(program), ...words]];
}
