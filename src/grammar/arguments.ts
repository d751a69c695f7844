import type { Word } from '../shell/types.ts';
import { listNames } from './names.ts';
import type { Grammar } from './schema.ts';

export type Flag = {
  /** The long name, without dashes. */
  name: string;
  value: Word | undefined;
  /** How many operands came before it. */
  position: number;
};

export type Arguments = {
  operands: Word[];
  flags: Flag[];
  /** An unknown word stands where it could be any flag. */
  open: boolean;
};

export type Arity = 'switch' | 'valued' | 'greedy';

const arityTables = new WeakMap<Grammar, Map<string, Arity>>();

/**
 * Reads words the way most option parsers do. Whether a flag that the grammar does not list takes a value cannot be
 * told, so there is a second reading when that makes a difference.
 */
export function readArguments(words: readonly Word[], grammar: Grammar): [Arguments, ...Arguments[]] {
  const asSwitches = read(words, grammar, 'switch');
  const arities = aritiesOf(grammar);
  const inDoubt = asSwitches.flags.some(
    (flag) => !arities.has(flag.name) && flag.position < asSwitches.operands.length,
  );
  return inDoubt ? [asSwitches, read(words, grammar, 'valued')] : [asSwitches];
}

function read(words: readonly Word[], grammar: Grammar, unlisted: Arity): Arguments {
  const result: Arguments = { operands: [], flags: [], open: false };
  const arities = aritiesOf(grammar);
  let waiting: Flag | undefined;
  let ended = false;

  for (const word of words) {
    const start = knownStart(word);
    const isFlag = !ended && start.startsWith('-') && word.text !== '-';
    if (waiting && (!isFlag || arities.has(waiting.name))) {
      waiting.value = word;
      waiting = undefined;
      // What an unquoted value splits into may be the command.
      if (word.splits && result.operands.length === 0) {
        result.operands.push(word);
      }
    } else if (!isFlag || (word.value === undefined && !start.includes('='))) {
      result.open ||= !ended && word.value === undefined && (start === '' || isFlag);
      result.operands.push(word);
    } else if (word.value === '--') {
      ended = true;
      waiting = undefined;
    } else {
      addFlags(word, grammar, result);
      const last = result.flags.at(-1);
      waiting = last && !last.value && (arities.get(last.name) ?? unlisted) !== 'switch' ? last : undefined;
    }
  }

  return result;
}

function addFlags(word: Word, grammar: Grammar, { flags, operands }: Arguments): void {
  const start = knownStart(word);
  const position = operands.length;
  if (start.startsWith('--')) {
    const cut = start.indexOf('=');
    const value = cut === -1 ? undefined : sliceWord(word, cut + 1);
    flags.push({ name: start.slice(2, cut === -1 ? undefined : cut), value, position });
    return;
  }

  for (let index = 1; index < start.length; index++) {
    const name = grammar.flags.short[start[index]!] ?? start[index]!;
    const hasSign = start[index + 1] === '=';
    if (hasSign || (aritiesOf(grammar).get(name) === 'valued' && index + 1 < start.length)) {
      flags.push({ name, value: sliceWord(word, index + (hasSign ? 2 : 1)), position });
      return;
    }

    flags.push({ name, value: undefined, position });
  }
}

export function aritiesOf(grammar: Grammar): Map<string, Arity> {
  let table = arityTables.get(grammar);
  if (!table) {
    const { switches, valued, greedy } = grammar.flags;
    const entries = (lines: string[] | undefined, arity: Arity) =>
      listNames(lines).map((name) => [name, arity] as const);
    table = new Map([...entries(switches, 'switch'), ...entries(valued, 'valued'), ...entries(greedy, 'greedy')]);
    arityTables.set(grammar, table);
  }

  return table;
}

/** The whole of a known word, or what comes before the first unknown stretch. */
export function knownStart(word: Word): string {
  return word.value ?? word.pieces?.[0] ?? '';
}

/** The word without its first characters, which must be known. */
export function sliceWord(word: Word, start: number): Word {
  const text = word.text.slice(start);
  return word.value === undefined
    ? { ...word, text, pieces: word.pieces?.with(0, knownStart(word).slice(start)) }
    : { value: word.value.slice(start), text, spans: word.spans };
}

export function knownWord(value: string): Word {
  return { value, text: value, spans: [] };
}

/** The value of the last flag with this name. */
export function flagValue({ flags }: Arguments, name: string): Word | undefined {
  return flags.findLast((flag) => flag.name === name)?.value;
}

/** Whether a flag is given with no value, so that `--help=false` does not count. */
export function hasSwitch({ flags }: Arguments, name: string): boolean {
  return flags.some((flag) => flag.name === name && flag.value === undefined);
}
