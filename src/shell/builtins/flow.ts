// Builtins that run other commands or leave the present one.
import { toCall } from '../call.ts';
import type { Context, ShellCall, Status } from '../context.ts';
import { evaluate } from '../expand/arithmetic.ts';
import { expandTemplate } from '../expand/parts.ts';
import { nested } from '../limits.ts';
import { printPaths } from '../programs/output.ts';
import { runBuiltinOrProgram } from '../run/command.ts';
import { startProgram } from '../run/start.ts';
import { inSubshell } from '../run/subshells.ts';
import { runText } from '../run/text.ts';
import { cellOf } from '../state/cells.ts';
import { mayJump } from '../state/jumps.ts';
import { HASHED } from '../state/keys.ts';
import { hasOption, optionValues, readOptions } from '../values/options.ts';
import { joinValues } from '../values/value.ts';

export function evaluateWords({ words, place }: ShellCall, context: Context): Status {
  return runText(joinValues(words[0]?.text === '--' ? words.slice(1) : words, ' '), 'eval', place, context);
}

export function command(call: ShellCall, context: Context): Status {
  const parsed = readOptions(call.words);
  if (hasOption(parsed, '-v -V')) {
    return printPaths({ ...call, words: parsed.operands }, context);
  }
  return parsed.operands.length === 0
    ? true
    : nested(() => runBuiltinOrProgram(toCall(parsed.operands, call.place), context));
}

// The shell goes on if the program cannot be started, so what follows still counts.
export function exec({ words, place }: ShellCall, context: Context): Status {
  const { operands } = readOptions(words, '-a');
  context.keepsStreams = operands.length === 0;
  return operands.length === 0 ? true : void startProgram(toCall(operands, place), context);
}

export function exit({ words }: ShellCall, { store, exits }: Context): undefined {
  store.park(exits);
  store.reachable = words.length > 1 || words[0]?.text === '--help' || words[0]?.splits === true;
}

export function leaveFunction(call: ShellCall, context: Context): Status {
  if (context.dialect === 'zsh' && !context.returns) {
    mayJump(context);
  }
  return context.returns ? exit(call, { ...context, exits: context.returns }) : undefined;
}

export function leaveLoop({ program, words }: ShellCall, context: Context): undefined {
  const { loop, store } = context;
  const text = words[0]?.text ?? '1';
  const levels = /^[1-9]\d*$/.test(text) && words.length <= 1 ? Number(text) : undefined;
  if (context.dialect === 'zsh' && (!loop || levels !== 1)) {
    mayJump(context);
  }
  for (let level = 1, target = loop; target; level++, target = target.outer) {
    if (levels === undefined) {
      store.park(target.breaks);
      store.park(target.continues);
    } else if (level === levels || !target.outer) {
      store.park(program === 'break' ? target.breaks : target.continues);
      store.reachable = false;
      break;
    }
  }
}

export function wait({ words }: ShellCall, { session }: Context): undefined {
  if (words.length === 0) {
    session.backgroundScripts?.clear();
  }
}

export function letBuiltin({ words, place }: ShellCall, context: Context): undefined {
  for (const word of words) {
    evaluate(word, place.position, context);
  }
}

export function hash({ words }: ShellCall, { store }: Context): undefined {
  const parsed = readOptions(words, '-p');
  for (const path of optionValues(parsed, '-p')) {
    for (const { text } of parsed.operands) {
      store.add(HASHED + text, [cellOf([path])]);
    }
  }
}

export function enable(_call: ShellCall, { session }: Context): undefined {
  session.mayLackBuiltins = true;
}

/** `compgen` and `bind` take commands as options. `complete` only registers one, for the Tab key. */
export function runCallback({ program, words, place }: ShellCall, context: Context): undefined {
  const parsed = readOptions(words, '-C -W -x -F -A -G -P -S -X -o');
  for (const code of program === 'complete' ? [] : optionValues(parsed, '-C -F -x')) {
    const text = code.text.replace(/^"[^"]*":/, (key) => ' '.repeat(key.length));
    inSubshell(context, (inner) => runText({ ...code, text }, program, place, inner));
  }
  for (const list of optionValues(parsed, '-W')) {
    expandTemplate(list, place.position, context);
  }
}
