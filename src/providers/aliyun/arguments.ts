import { type Arguments, readArguments, type Spelling } from '../../grammar/arguments.ts';
import { knownStart, sliceWord, unknownWord } from '../../grammar/words.ts';
import type { Word } from '../../shell/types.ts';
import { aliyun } from './grammars.ts';

export type AliyunArguments = Arguments & {
  /** The word `help` stood among the operands. The CLI takes it out. */
  helpWord: boolean;
};

/** Reads words as the aliyun CLI does. */
export function readAliyunArguments(words: readonly Word[]): AliyunArguments {
  const [parsed] = readArguments(words, aliyun, spell);
  const open = parsed.open || words.some(isUnknownFlag);
  if (!parsed.operands.some(({ value }) => value === 'help')) {
    return { operands: parsed.operands, flags: parsed.flags, open, helpWord: false };
  }

  const helps = parsed.operands.flatMap(({ value }, index) => (value === 'help' ? index : []));
  // An unknown word before it may leave a flag open, which would take `help` as its value.
  const before = words.slice(0, words.indexOf(parsed.operands[helps[0]!]!));
  return {
    operands: parsed.operands.filter(({ value }) => value !== 'help'),
    flags: parsed.flags.map((flag) => ({ ...flag, position: flag.position - countBelow(helps, flag.position) })),
    open,
    helpWord: before.every(({ value }) => value !== undefined),
  };
}

// The CLI cuts a flag at `=` or `:`, and drops an empty word. `-abc` is no flag: it vanishes, and `-abc=text` is `text`.
function spell(word: Word): ReturnType<Spelling> {
  const start = knownStart(word);
  if (!start.startsWith('-') || start.startsWith('---')) {
    return word.value === '' ? [] : word;
  }

  if (isUnknownFlag(word)) {
    const name = word.text.replace(/^-+/, '');
    return [
      { name, value: unknownWord(true) },
      { name, value: undefined },
    ];
  }

  const cut = start.search(/[=:]/);
  const head = cut === -1 ? start : start.slice(0, cut);
  const inline = cut === -1 ? undefined : sliceWord(word, cut + 1);
  const value = inline?.value === '' ? undefined : inline;
  if (head.startsWith('--')) {
    return [{ name: head.slice(2), value }];
  }

  return head.length === 2 ? [{ name: aliyun.flags.short[head[1]!] ?? head[1]!, value }] : (value ?? []);
}

function isUnknownFlag(word: Word): boolean {
  return word.value === undefined && /^--?(?!-)[^=:]*$/.test(knownStart(word));
}

// Past the first few operands nothing depends on a flag's exact place.
function countBelow(indexes: number[], position: number): number {
  return indexes.slice(0, 64).filter((index) => index < position).length;
}

/**
 * Whether an unknown value before the action could make another word the action. An unquoted one can bring any
 * words. A quoted one can only be empty, and then its flag swallows an operand, so that later ones move up.
 */
export function mayShiftAction({ flags, operands }: Arguments): boolean {
  return flags.some(
    ({ value, position }) =>
      position < 2 &&
      value !== undefined &&
      value.value === undefined &&
      (value.splits || (!value.pieces?.some(Boolean) && operands.slice(2).some(couldBeName))),
  );
}

function couldBeName(word: Word): boolean {
  return !/[/:]/.test(knownStart(word));
}
