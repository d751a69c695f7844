import type { Word } from '../shell/types.ts';
import { type Arguments, aritiesOf, type Flag } from './arguments.ts';
import type { Grammar } from './grammar.ts';

/** The value of the last flag with one of these names. */
export function flagValue({ flags }: { flags: readonly Flag[] }, ...names: string[]): Word | undefined {
  return flags.findLast((flag) => names.includes(flag.name))?.value;
}

/** Whether this flag is given, with any value or none. */
export function hasFlag({ flags }: Arguments, name: string): boolean {
  return flags.some((flag) => flag.name === name);
}

/** Whether the last flag of this name is given with no value, so that `--help=false` does not count. */
export function hasSwitch({ flags }: Arguments, name: string): boolean {
  const last = flags.findLast((flag) => flag.name === name);
  return last !== undefined && last.value === undefined;
}

/** Whether a switch is surely on: its last use has no value or a true one, and is no value of an unlisted flag. */
export function isOn({ flags }: Arguments, name: string, grammar: Grammar, values = /^(?:1|t|true)$/i): boolean {
  const index = flags.findLastIndex((flag) => flag.name === name);
  const [before, flag] = [flags[index - 1], flags[index]];
  const mayBeValue =
    before && !before.value && before.position === flag!.position && !aritiesOf(grammar).has(before.name);
  return flag !== undefined && !mayBeValue && (!flag.value || values.test(flag.value.value ?? ''));
}

/** An unquoted value that stands before this many operands are complete. What it splits into may be the command. */
export function findShift({ flags }: Arguments, operands = 1): Word | undefined {
  return flags.find(({ value, position }) => position < operands && value?.splits)?.value;
}

/** For Python's parser, which takes no word with a dash for a value. An unknown word before it could be `--`. */
export function showsHelp(words: readonly Word[]): boolean {
  const first = words.find(({ value, splits }) => splits || value === '--' || value === '--help' || value === '-h');
  return first?.value === '--help' || first?.value === '-h';
}
