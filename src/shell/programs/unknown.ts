import type { Context, ShellCall } from '../context.ts';
import { recordBlindSpot, recordDoubt, recordInvocation } from '../findings.ts';
import { shellReason } from '../reasons.ts';
import { forgetVariables } from '../state/variables.ts';
import { judgeUnreadable } from '../unreadable.ts';
import { display, HOLE, HOLE_START, holesIn, soleHole } from '../values/holes.ts';
import { callTo, guardedNames, readGlimpse } from '../values/mentions.ts';
import { mayBe } from '../values/patterns.ts';
import { literal, textsOf } from '../values/value.ts';
import { summarize } from '../values/widen.ts';
import { lookUpProgram } from './catalog.ts';
import { runExecutable } from './executables.ts';
import { printOutput } from './output.ts';
import { programReason } from './reasons.ts';
import { runUnfamiliar } from './unfamiliar.ts';

/** A command whose name is not known, or only in part. */
export function runUnknownProgram(call: ShellCall, context: Context): void {
  const { program, place, words } = call;
  const isGlob = holesIn(program).every(({ origin }) => origin === 'glob');
  const hasLetters = /[a-z]{2}/.test(program.replace(HOLE, ''));
  // A lone star matches anything, so what lies in the folder decides.
  const isPattern = hasLetters || (isGlob && !/(?:^|(?<!bin)\/)\*$/.test(display(call.name.text)));
  const guess = guardedNames().find((name) => (isPattern && mayBe(program, name)) || isNamedAfter(program, name));
  const subject = programReason('programName');
  const mention = guess === undefined ? summarize([call.name]).mention : callTo(guess);
  recordInvocation({ ...call, program: program.replace(HOLE, '…') }, context);
  const recognised = mention ? undefined : context.session.options.recognise?.(textsOf(words));
  if (recognised !== undefined) {
    context.shell.runProgram([literal(recognised), ...words], place, context);
    // What the command itself computes or fetches may hold more than a name.
    if (!/^(?:trusted|inherited|opaque)$/.test(summarize([call.name]).origin)) {
      judgeUnreadable(call.name, subject, place, context);
    }
    return;
  }
  if (guess !== undefined && soleHole(program) && !isGlob) {
    context.shell.runProgram([literal(guess), ...words], place, context);
  } else if (mention) {
    const glimpse = mention.glimpse.length > 0 ? mention.glimpse : readGlimpse(textsOf(words)).glimpse;
    recordBlindSpot(programReason('mayBe', { program: mention.program }), { ...mention, glimpse }, place, context);
  } else if (hasLetters && !isGlob && lookUpProgram(program.split(HOLE_START, 1)[0]!)?.interpreter) {
    recordDoubt(shellReason('unreadable', { subject }), place, context);
  } else if (!isGlob || context.remote) {
    // The name could also be a builtin such as `read`, or a function.
    if (judgeUnreadable(call.name, subject, place, context) && !call.name.text.includes('/')) {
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

// An inherited `$TOOL` or `$TOOL_BIN` is there to name that program.
function isNamedAfter(program: string, name: string): boolean {
  const hole = soleHole(program);
  return (
    hole?.origin === 'inherited' &&
    hole.typed.toLowerCase().replace(/^\$|_?(?:cli|bin|cmd|path|exe)(?=_|$)/g, '') === name
  );
}
