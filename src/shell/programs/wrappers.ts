// Programs that run a command which they are given, as grammars/wrappers.json describes them.
import { enter } from '../state/enter.ts';
import { hasOption, optionValues, readOptions, splitAssignment } from '../values/options.ts';
import type { Options } from '../values/options.ts';
import type { ShellCall, Context } from '../context.ts';
import { recordInvocation } from '../findings.ts';
import { ownValues, setBinding } from '../state/variables.ts';
import { guardedNames, programName } from '../values/mentions.ts';
import { readFileVariables } from '../state/dotenv.ts';
import { display, soleHole } from '../values/holes.ts';
import { derive } from '../values/widen.ts';
import { concat, literal } from '../values/value.ts';
import type { Value } from '../values/value.ts';
import { listed, programOfPackage } from './catalog.ts';
import { forgetExports, inChild } from './child.ts';
import { printOutput } from './output.ts';
import { runOperands, runOptions } from './payloads.ts';
import type { Wrapper } from './schema.ts';
import { checkExposure, printVariables } from './secrets/exposure.ts';
import { listSecretVariables } from './secrets/variables.ts';
import { runInput } from './shells.ts';
import { runUnfamiliar } from './unfamiliar.ts';

export function runWrapper(call: ShellCall, wrapper: Wrapper, context: Context): void {
  const parsed = parse(call.words, wrapper);
  const own = wrapper.commands ? runSubcommand(call, wrapper, parsed, context) : follow(call, wrapper, parsed, context);
  if (!own) {
    checkExposure(call, context);
    printOutput(call, context);
  }
  // The wrapped command is reported on its own, so only the wrapper's own arguments are left.
  if ((!own || own.length > 0) && !guardedNames().includes(call.program)) {
    recordInvocation(own ? { ...call, words: own } : call, context);
  }
}

function parse(words: readonly Value[], wrapper: Wrapper): Options {
  if (wrapper.program) {
    return { options: [], operands: words.filter(({ text }, index) => index > 0 || text !== '--') };
  }
  const valued = valuedOptions(wrapper);
  const isSeparated = wrapper.separated && words.some(({ text }) => text === '--');
  const leading = wrapper.anywhere || isSeparated ? Infinity : (wrapper.operands ?? 0);
  const end = wrapper.image ? findImage(words, valued) + 1 : words.length;
  const parsed = readOptions(words.slice(0, end), valued, leading);
  const command = isSeparated ? words.slice(words.findIndex(({ text }) => text === '--') + 1) : undefined;
  return {
    ...parsed,
    operands: command
      ? [...(wrapper.operands ? [literal('')] : []), ...command]
      : [...parsed.operands, ...words.slice(end)],
  };
}

const valuedByWrapper = new Map<Wrapper, readonly string[]>();

function valuedOptions(wrapper: Wrapper): readonly string[] {
  if (!valuedByWrapper.has(wrapper)) {
    const { valued, code, file, argv, settings, variables, input, unset, folder, split, entry } = wrapper;
    valuedByWrapper.set(
      wrapper,
      listed(valued, code, file, argv, settings, variables, input, unset, folder, split, entry),
    );
  }
  return valuedByWrapper.get(wrapper)!;
}

// After an image, options belong to its entry point.
function findImage(words: readonly Value[], valued: readonly string[]): number {
  return words.length - readOptions(words, valued).operands.length;
}

/** Returns the wrapper's own arguments, or `undefined` if it runs no command from its operands. */
function runSubcommand(call: ShellCall, wrapper: Wrapper, first: Options, context: Context): Value[] | undefined {
  let parsed = first;
  runOptions(call, wrapper, parsed, context);
  while (listed(wrapper.groups).includes(parsed.operands[0]?.text ?? '')) {
    parsed = parse(parsed.operands.slice(1), wrapper);
  }
  const [name, ...words] = parsed.operands;
  const match = Object.entries(wrapper.commands!).find(([names]) => listed(names).includes(name?.text ?? ''));
  if (match) {
    const own = follow({ ...call, words }, match[1], parse(words, match[1]), context);
    return own && [...call.words.slice(0, call.words.length - words.length), ...own];
  }
  if (
    name &&
    (wrapper.familiar ? !listed(wrapper.familiar).includes(name.text) : !/^[\w:-]+$/.test(name.text)) &&
    !guardedNames().includes(call.program)
  ) {
    runUnfamiliar(call, context);
  }
  return undefined;
}

function follow(call: ShellCall, wrapper: Wrapper, parsed: Options, context: Context): Value[] | undefined {
  const { program, place } = call;
  const isDirect = hasOption(parsed, listed(wrapper.direct));
  const takesNothing = wrapper.runs === 'nothing' && !wrapper.shell && !parsed.options.some(({ value }) => value);
  if (takesNothing || hasOption(parsed, listed(wrapper.idle))) {
    return undefined;
  }
  const operands =
    isDirect && wrapper.anywhere
      ? readOptions(call.words, listed(wrapper.valued, wrapper.direct)).operands
      : parsed.operands;
  let rest = operands.slice(countOwnOperands(operands, wrapper));
  // Two programs of one name may differ in whether they want a word such as `run` first.
  rest = listed(wrapper.groups).includes(rest[0]?.text ?? '') ? rest.slice(1) : rest;
  const clears =
    (wrapper.where !== undefined && wrapper.where !== 'identity' && !hasOption(parsed, listed(wrapper.keep))) ||
    hasOption(parsed, listed(wrapper.clear));
  let ranOperands = false;
  inChild({ name: program, where: wrapper.where, clears, repeated: wrapper.repeated }, context, (inner) => {
    if (wrapper.where === 'identity') {
      forgetExports(inner);
    }
    rest = wrapper.assignments ? rest.flatMap((word) => spellOutVariables(word, context)) : rest;
    const start = wrapper.assignments ? rest.findIndex(({ text }) => !/^[^=/\s]+=|^-$/.test(text)) : 0;
    const assignments = rest.slice(0, start === -1 ? undefined : start);
    rest = rest.slice(assignments.length);
    prepare(
      [...optionValues(parsed, listed(wrapper.variables)), ...assignments],
      wrapper,
      parsed,
      call,
      context,
      inner,
    );
    const ranOptions = runOptions({ ...call, words: rest }, wrapper, parsed, inner);
    const words = [...findEntry(wrapper, parsed, rest), ...rest];
    if (words.length > 0 && (isDirect || wrapper.runs !== 'nothing') && !hasOption(parsed, listed(wrapper.split))) {
      ranOperands = runOperands({ ...call, words }, isDirect ? undefined : wrapper.runs, inner);
    } else if (wrapper.lists && !ranOptions) {
      ranOperands = printVariables(call, [], inner);
    } else if (wrapper.shell && !ranOptions) {
      runInput(program, place, inner);
    }
  });
  return ranOperands ? call.words.slice(0, call.words.length - rest.length) : undefined;
}

// `docker run -e NAME`
function passedOn(name: string, context: Context): Value[] {
  const keys = listSecretVariables(context).filter((variable) => variable.name === name);
  return keys.length > 0 ? keys.map(({ value }) => value) : ownValues(name, context);
}

// `env $(cat .env | xargs) command`
function spellOutVariables(word: Value, context: Context): Value[] {
  const { variables = [], isExact } = (/^\$\(.*env/.test(display(word.text)) && readFileVariables(word, context)) || {};
  const spell = ({ name, value }: (typeof variables)[number]) =>
    concat(literal(`${name}=`), isExact ? value : derive([value], `$${name}`, 'opaque'));
  return variables.length > 0 ? variables.map(spell) : [word];
}

// In `ssh $OPTIONS host command`, the unknown word may be the options and not the host.
function countOwnOperands(operands: readonly Value[], wrapper: Wrapper): number {
  if (!wrapper.operands || !operands[0]?.splits || wrapper.runs !== 'text') {
    return wrapper.operands ?? 0;
  }
  const isOwn = ({ text }: Value, index: number) =>
    index < operands.length - 1 &&
    !text.includes(' ') &&
    (/^-|@/.test(text) ||
      soleHole(text) !== undefined ||
      (index === operands.length - 2 && operands.at(-1)!.text.includes(' ') && !/^(?:echo|printf|grep)$/.test(text)));
  return Math.max(
    1,
    operands.findIndex((operand, index) => index > 0 && !isOwn(operand, index)),
  );
}

function prepare(
  variables: Value[],
  wrapper: Wrapper,
  parsed: Options,
  { place }: ShellCall,
  outer: Context,
  context: Context,
): void {
  for (const { text } of optionValues(parsed, listed(wrapper.unset))) {
    setBinding(text, [{ items: [], attributes: 'U', process: context.process }], context);
  }
  const contents = optionValues(parsed, listed(wrapper.input));
  if (contents.length > 0) {
    context.streams[0] = { contents };
  }
  for (const word of variables) {
    const assignment = splitAssignment(word);
    const passed = assignment ? [assignment.value] : passedOn(word.text, outer);
    if (passed.length === 1) {
      context.shell.setEnvironment(assignment?.name ?? word.text, passed[0]!, place, context);
    }
  }
  for (const { text } of optionValues(parsed, listed(wrapper.folder))) {
    enter([text], context);
  }
}

/** The program that an option names, or that an image such as `vendor/tool-cli` is named after. */
function findEntry(wrapper: Wrapper, parsed: Options, rest: readonly Value[]): Value[] {
  if (wrapper.program) {
    return [literal(wrapper.program)];
  }
  const entries = optionValues(parsed, listed(wrapper.entry)).filter(({ text }) => text !== '');
  if (!wrapper.image || hasOption(parsed, listed(wrapper.entry))) {
    return entries.slice(-1);
  }
  const image = programName(programOfPackage(parsed.operands[0]?.text ?? '')).replace(/-?cli$/, '');
  const first = programName(rest[0]?.text ?? '');
  return guardedNames().includes(image) && first !== image && !/^(?:(?:ba)?sh|sleep|tail|node|)$/.test(first)
    ? [literal(image)]
    : [];
}
