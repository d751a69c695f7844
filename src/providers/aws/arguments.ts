import {
  type Arguments,
  aritiesOf,
  knownStart,
  readArguments,
  sliceWord,
  type Spelling,
} from '../../grammar/arguments.ts';
import type { Grammar } from '../../grammar/grammar.ts';
import type { Word } from '../../shell/types.ts';
import { aws } from './grammar.ts';

export type AwsArguments = Arguments & {
  /** How many operands name the command. */
  length: number;
  /** Nothing but `help` follows the command. After a flag, that word may be one more value. */
  endsInHelp: boolean;
};

// The commands that take paths and names give one word to a flag. Most flags of an API operation may take a list.
const apiFlags: Grammar = {
  ...aws,
  flags: { ...aws.own.apiFlags, short: {}, unlisted: 'greedy', abbreviated: true, valuesHaveNoDash: true },
};
const pathFlags: Grammar = {
  ...aws,
  flags: { ...aws.own.pathFlags, short: {}, unlisted: 'valued', abbreviated: true },
};

/**
 * Reads words in the CLI's three rounds. The first takes out the global flags. The second takes the first words that
 * are no flags for the command, even those that stand like a value. Only the third knows the command's own flags.
 */
export function readAwsArguments(words: readonly Word[]): AwsArguments {
  const [outer] = readArguments(words, aws, spellGlobal);
  const places = findCommandWords(outer.operands);
  const names = places.map((place) => outer.operands[place]!);
  const rest = outer.operands.filter((_, place) => !places.includes(place));
  const takesPaths = ['s3', 'configure', 'ddb'].includes(names[0]?.text ?? '');
  const [inner] = readArguments(rest, takesPaths ? pathFlags : apiFlags);
  return {
    operands: [...names, ...inner.operands],
    flags: [
      ...outer.flags.map((flag) => ({ ...flag, position: places.filter((place) => place < flag.position).length })),
      ...inner.flags.map((flag) => ({ ...flag, position: flag.position + names.length })),
    ],
    // Which round takes `--` away depends on where it stands, so any word after it may or may not be a flag.
    open: inner.open || outer.beforeDashes !== undefined,
    beforeDashes: outer.beforeDashes,
    length: names.length,
    endsInHelp: rest.length === 1 && rest[0]!.value === 'help',
  };
}

/** Where the words that name the command stand, among those that are no global flags. */
function findCommandWords(words: Word[]): number[] {
  const places = words.flatMap((word, place) => (knownStart(word).startsWith('-') ? [] : place));
  return places.slice(0, words[places[1]!]?.value === 'wait' ? 3 : 2);
}

const spellGlobal: Spelling = (word) => {
  const [typed, name, sign] = /^--([a-z-]*)(=|$)/.exec(knownStart(word)) ?? [];
  if (typed === undefined || (word.value === undefined && !sign)) {
    return word;
  }

  const fits = [...aritiesOf(aws).keys()].filter((global) => global.startsWith(name!));
  const global = fits.includes(name!) ? name : fits.length === 1 ? fits[0] : undefined;
  return typed === '--'
    ? '--'
    : global
      ? [{ name: global, value: sign ? sliceWord(word, typed.length) : undefined }]
      : word;
};
