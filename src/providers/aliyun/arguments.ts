import type { Word } from '../../shell/types.ts';
import { type Arguments, aritiesOf, type Flag, knownStart, sliceWord } from '../../grammar/arguments.ts';
import { aliyun } from '../../grammar/data.ts';

export type AliyunArguments = Arguments & {
  /** The index of the word that gave the first operand. */
  firstOperandIndex: number;
  /** The word `help` stood among the operands. The CLI takes it out. */
  helpWord: boolean;
};

/** Reads words as the aliyun CLI's own parser does, which is unlike any other. */
export function readAliyunArguments(words: readonly Word[]): AliyunArguments {
  const result: AliyunArguments = { operands: [], flags: [], open: false, firstOperandIndex: -1, helpWord: false };
  const arities = aritiesOf(aliyun);
  let waiting: Flag | undefined;
  let allKnown = true;

  for (let index = 0; index < words.length; index++) {
    let word = words[index]!;
    const start = knownStart(word);
    allKnown &&= word.value !== undefined;
    if (start.startsWith('-') && !start.startsWith('---')) {
      const cut = start.search(/[=:]/);
      const head = cut === -1 ? start : start.slice(0, cut);
      if (cut === -1 && word.value === undefined) {
        result.open = true;
        waiting = { name: word.text.replace(/^-+/, ''), value: undefined, position: result.operands.length };
        result.flags.push({ ...waiting, value: { ...word, splits: true } });
        continue;
      }

      const inline = cut === -1 ? undefined : sliceWord(word, cut + 1);
      if (head.startsWith('--') || head.length === 2) {
        const name = head.startsWith('--') ? head.slice(2) : (aliyun.flags.short[head[1]!] ?? head[1]!);
        const flag = { name, value: inline?.value === '' ? undefined : inline, position: result.operands.length };
        result.flags.push(flag);
        waiting = flag.value || arities.get(name) === 'switch' ? undefined : flag;
        continue;
      }

      // `-abc` is no flag: it vanishes, and `-abc=text` becomes `text`.
      if (!inline) {
        continue;
      }

      word = inline;
    }

    // An empty word is dropped, so a flag that waits for a value takes the next one.
    if (word.value === '') {
      continue;
    }

    if (waiting?.value) {
      result.flags.push({ ...waiting, value: word });
    } else if (waiting) {
      waiting.value = word;
      waiting = arities.get(waiting.name) === 'greedy' ? waiting : undefined;
    } else if (word.value === 'help') {
      // An unknown word before it may leave a flag open, which would take `help` as its value.
      result.helpWord ||= allKnown;
    } else {
      result.firstOperandIndex = result.operands.length === 0 ? index : result.firstOperandIndex;
      result.open ||= word.value === undefined && start === '';
      result.operands.push(word);
    }
  }

  return result;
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
