// Programs that run a command which they are given, as grammars/wrappers.json describes them.
import { joinLists } from '../../../text/lists.ts';
import type { Context, ShellCall } from '../../context.ts';
import { recordInvocation } from '../../findings.ts';
import { isGuarded } from '../../values/mentions.ts';
import { hasOption, type Options, readOptions } from '../../values/options.ts';
import type { Value } from '../../values/value.ts';
import { forgetExports, inChild } from '../child.ts';
import { printOutput } from '../output.ts';
import type { Wrapper } from '../schema.ts';
import { checkExposure, printVariables } from '../secrets/exposure.ts';
import { runInput } from '../shells.ts';
import { runUnfamiliar } from '../unfamiliar.ts';
import {
  countOwnOperands,
  findEntry,
  findSubcommand,
  isFamiliar,
  isGroup,
  parseWrapper,
  takesNothing,
} from './arguments.ts';
import { runOperands, runOptions } from './payloads.ts';
import { setSurroundings, splitAssignments } from './surroundings.ts';

export function runWrapper(call: ShellCall, wrapper: Wrapper, context: Context): void {
  const parsed = parseWrapper(call.words, wrapper);
  const own = wrapper.commands ? runSubcommand(call, wrapper, parsed, context) : follow(call, wrapper, parsed, context);
  if (!own) {
    checkExposure(call, context);
    printOutput(call, context);
  }
  // The wrapped command is reported on its own, so only the wrapper's own arguments are left.
  if ((!own || own.length > 0) && !isGuarded(call.program)) {
    recordInvocation(own ? { ...call, words: own } : call, context);
  }
}

/** Returns the wrapper's own arguments, or `undefined` if it runs no command from its operands. */
function runSubcommand(call: ShellCall, wrapper: Wrapper, first: Options, context: Context): Value[] | undefined {
  let parsed = first;
  runOptions(call, wrapper, parsed, context);
  while (isGroup(parsed.operands[0]?.text ?? '', wrapper)) {
    parsed = parseWrapper(parsed.operands.slice(1), wrapper);
  }
  const [name, ...words] = parsed.operands;
  const subcommand = findSubcommand(name?.text ?? '', wrapper);
  if (subcommand) {
    const own = follow({ ...call, words }, subcommand, parseWrapper(words, subcommand), context);
    return own && [...call.words.slice(0, call.words.length - words.length), ...own];
  }
  if (name && !isFamiliar(name.text, wrapper) && !isGuarded(call.program)) {
    runUnfamiliar(call, context);
  }
  return undefined;
}

function follow(call: ShellCall, wrapper: Wrapper, parsed: Options, context: Context): Value[] | undefined {
  const { program, place } = call;
  const isDirect = hasOption(parsed, wrapper.direct);
  if (takesNothing(parsed, wrapper) || hasOption(parsed, wrapper.idle)) {
    return undefined;
  }
  const operands =
    isDirect && wrapper.anywhere
      ? readOptions(call.words, joinLists(wrapper.valued, wrapper.direct)).operands
      : parsed.operands;
  let rest = operands.slice(countOwnOperands(operands, wrapper));
  // Two programs of one name may differ in whether they want a word such as `run` first.
  rest = isGroup(rest[0]?.text ?? '', wrapper) ? rest.slice(1) : rest;
  const isAnotherLogin = wrapper.where === 'user' || wrapper.where === 'remote';
  const clears = (isAnotherLogin && !hasOption(parsed, wrapper.keep)) || hasOption(parsed, wrapper.clear);
  let ranOperands = false;
  inChild({ name: program, where: wrapper.where, clears, repeated: wrapper.repeated }, context, (inner) => {
    if (wrapper.where === 'identity') {
      forgetExports(inner);
    }
    const { assignments, command } = wrapper.assignments
      ? splitAssignments(rest, context)
      : { assignments: [], command: rest };
    rest = command;
    setSurroundings(assignments, wrapper, parsed, place, context, inner);
    const ranOptions = runOptions({ ...call, words: rest }, wrapper, parsed, inner);
    const words = [...findEntry(wrapper, parsed, rest), ...rest];
    if (words.length > 0 && (isDirect || wrapper.runs !== 'nothing') && !hasOption(parsed, wrapper.split)) {
      ranOperands = runOperands({ ...call, words }, isDirect ? undefined : wrapper.runs, inner);
    } else if (wrapper.lists && !ranOptions) {
      ranOperands = printVariables(call, [], inner);
    } else if (wrapper.shell && !ranOptions) {
      runInput(program, place, inner);
    }
  });
  return ranOperands ? call.words.slice(0, call.words.length - rest.length) : undefined;
}
