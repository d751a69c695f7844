import { getOrCreate } from '../../../text/lazily.ts';
import { isListed, joinLists } from '../../../text/lists.ts';
import { soleHole } from '../../values/holes.ts';
import { isGuarded, programName } from '../../values/mentions.ts';
import { hasOption, type Options, optionValues, readOptions } from '../../values/options.ts';
import { literal, type Value } from '../../values/value.ts';
import { programOfPackage } from '../catalog.ts';
import type { Wrapper } from '../schema.ts';

/** Whether a wrapper surely starts nothing with these arguments, as `git status` and `sort -r` do. */
export function runsNothing(words: readonly Value[], wrapper: Wrapper): boolean {
  const parsed = parseWrapper(words, wrapper);
  if (!wrapper.commands) {
    return takesNothing(parsed, wrapper);
  }
  const name = parsed.operands[0]?.text ?? '';
  const isIdle = !isGroup(name, wrapper) && !findSubcommand(name, wrapper) && isFamiliar(name, wrapper);
  return isIdle && !parsed.options.some(({ value }) => value);
}

/** Whether only an option could name a command, and none has a value. */
export function takesNothing({ options }: Options, wrapper: Wrapper): boolean {
  return wrapper.runs === 'nothing' && !wrapper.shell && !options.some(({ value }) => value);
}

export function isGroup(name: string, { groups = '' }: Wrapper): boolean {
  return isListed(name, groups);
}

export function findSubcommand(name: string, { commands = {} }: Wrapper): Wrapper | undefined {
  return Object.entries(commands).find(([names]) => isListed(name, names))?.[1];
}

export function isFamiliar(subcommand: string, { familiar }: Wrapper): boolean {
  return familiar ? isListed(subcommand, familiar) : /^[\w:-]+$/.test(subcommand);
}

export function parseWrapper(words: readonly Value[], wrapper: Wrapper): Options {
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

const valuedByWrapper = new Map<Wrapper, string>();

function valuedOptions(wrapper: Wrapper): string {
  return getOrCreate(valuedByWrapper, wrapper, () => {
    const { valued, code, file, argv, settings, variables, input, unset, folder, split, entry } = wrapper;
    return joinLists(valued, code, file, argv, settings, variables, input, unset, folder, split, entry);
  });
}

// After an image, options belong to its entry point.
function findImage(words: readonly Value[], valued: string): number {
  return words.length - readOptions(words, valued).operands.length;
}

// In `ssh $OPTIONS host command`, the unknown word may be the options and not the host.
export function countOwnOperands(operands: readonly Value[], wrapper: Wrapper): number {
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

/** The program that an option names, or that an image such as `vendor/tool-cli` is named after. */
export function findEntry(wrapper: Wrapper, parsed: Options, rest: readonly Value[]): Value[] {
  if (wrapper.program) {
    return [literal(wrapper.program)];
  }
  const entries = optionValues(parsed, wrapper.entry).filter(({ text }) => text !== '');
  if (!wrapper.image || hasOption(parsed, wrapper.entry)) {
    return entries.slice(-1);
  }
  const image = programName(programOfPackage(parsed.operands[0]?.text ?? '')).replace(/-?cli$/, '');
  const first = programName(rest[0]?.text ?? '');
  return isGuarded(image) && first !== image && !/^(?:(?:ba)?sh|sleep|tail|node|)$/.test(first) ? [literal(image)] : [];
}
