import { type Arguments, completeFlag, readArguments, type Spelling, type Syntax } from '../../grammar/arguments.ts';
import { knownStart, sliceWord } from '../../grammar/words.ts';
import type { Word } from '../../shell/types.ts';
import { aws } from './grammar.ts';

export type AwsArguments = Arguments & {
  /** How many operands name the command. */
  length: number;
  /** Nothing but `help` follows the command. After a flag, that word may be one more value. */
  endsInHelp: boolean;
};

// The commands that take paths and names give one word to a flag. Most flags of an API operation may take a list.
const apiFlags: Syntax = {
  flags: { ...aws.own.apiFlags, short: {}, unlisted: 'greedy', abbreviated: true, valuesHaveNoDash: true },
};
const pathFlags: Syntax = {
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
  outer.flags.forEach((flag) => (flag.position = places.filter((place) => place < flag.position).length));
  inner.flags.forEach((flag) => (flag.position += names.length));
  return {
    operands: names.concat(inner.operands),
    flags: outer.flags.concat(inner.flags),
    // Which round takes `--` away depends on where it stands, so any word after it may or may not be a flag.
    open: inner.open || outer.beforeDashes !== undefined,
    beforeDashes: outer.beforeDashes,
    length: names.length,
    endsInHelp: rest.length === 1 && rest[0]!.value === 'help',
  };
}

/** Where the words that name the command stand, among those that are no global flags. */
function findCommandWords(words: Word[]): number[] {
  const places = [...words.keys()].filter((place) => !knownStart(words[place]!).startsWith('-'));
  return places.slice(0, words[places[1]!]?.value === 'wait' ? 3 : 2);
}

function spellGlobal(word: Word): ReturnType<Spelling> {
  const match = /^--([a-z-]*)(=|$)/.exec(knownStart(word));
  if (!match || (word.value === undefined && !match[2])) {
    return word;
  }

  if (match[0] === '--') {
    return '--';
  }

  const name = completeFlag(match[1]!, aws);
  return name ? [{ name, value: match[2] ? sliceWord(word, match[0].length) : undefined }] : word;
}
