import type { Word } from '../shell/types.ts';
import { type Grammar, perGrammar } from './grammar.ts';
import { listNames } from './names.ts';

export type Flag = {
  /** The long name, without dashes. */
  name: string;
  value: Word | undefined;
  /** How many operands came before it. */
  position: number;
};

export type Arguments = {
  operands: Word[];
  /** A flag that takes several words is here once for each. */
  flags: Flag[];
  /** An unknown word stands where it could be any flag. */
  open: boolean;
  /** How many operands came before `--`, if that was given. */
  beforeDashes?: number;
};

type Arity = 'switch' | 'valued' | 'greedy';

/** The flags that one word spells, or else the word as a value or an operand. */
export type Spelling = (word: Word, grammar: Grammar) => Array<Omit<Flag, 'position'>> | Word | '--';

export const aritiesOf = perGrammar(({ flags: { switches, valued, greedy } }) => {
  return new Map([...entries(switches, 'switch'), ...entries(valued, 'valued'), ...entries(greedy, 'greedy')]);
});

function entries(lines: string[] | undefined, arity: Arity): Array<readonly [string, Arity]> {
  return listNames(lines).map((name) => [name, arity] as const);
}

/**
 * The one reader for every CLI's words. Unless the grammar says so, whether a flag that it does not list takes a value
 * cannot be told, so there is a second reading when that makes a difference.
 */
export function readArguments(
  words: readonly Word[],
  grammar: Grammar,
  spelling: Spelling = spellFlags,
): [Arguments, ...Arguments[]] {
  const { unlisted } = grammar.flags;
  const first = read(words, grammar, spelling, unlisted ?? 'switch');
  const arities = aritiesOf(grammar);
  const inDoubt =
    !unlisted &&
    first.flags.some(({ name, value, position }) => !value && !arities.has(name) && position < first.operands.length);
  return inDoubt ? [first, read(words, grammar, spelling, 'valued')] : [first];
}

function read(words: readonly Word[], grammar: Grammar, spelling: Spelling, unlisted: Arity): Arguments {
  const result: Arguments = { operands: [], flags: [], open: false };
  const { operands, flags } = result;
  const arities = aritiesOf(grammar);
  const arityOf = ({ name }: Flag) => arities.get(name) ?? unlisted;
  let waiting: Flag | undefined;

  for (const word of words) {
    const takesAnything = waiting && !grammar.flags.valuesHaveNoDash && arities.get(waiting.name) === 'valued';
    const spelled = takesAnything || result.beforeDashes !== undefined ? word : spelling(word, grammar);
    if (spelled === '--') {
      result.beforeDashes = operands.length;
      waiting = undefined;
    } else if (Array.isArray(spelled)) {
      for (const { name, value } of spelled) {
        const flag = { name, value, position: operands.length };
        flags.push(flag);
        waiting = value || arityOf(flag) === 'switch' ? undefined : flag;
      }
    } else if (waiting && (takesAnything || !isUnknownFlag(spelled))) {
      if (waiting.value) {
        flags.push({ ...waiting, value: spelled });
        // One value may be all that the flag takes, as in `--name db $FLAGS`.
        result.open ||= spelled.splits === true && knownStart(spelled) === '';
      } else {
        waiting.value = spelled;
      }

      waiting = arityOf(waiting) === 'greedy' ? waiting : undefined;
    } else {
      const couldBeFlag = spelled.value === undefined && /^(?:-|$)/.test(knownStart(spelled));
      result.open ||= couldBeFlag && result.beforeDashes === undefined;
      operands.push(operands.length < 3 && grammar.synonyms ? respell(spelled, operands, grammar.synonyms) : spelled);
      waiting = undefined;
    }
  }

  return result;
}

function respell(word: Word, before: Word[], synonyms: Record<string, string>): Word {
  const typed = [...before, word].map(({ text }) => text).join(' ');
  return Object.hasOwn(synonyms, typed) ? knownWord(synonyms[typed]!) : word;
}

function spellFlags(word: Word, grammar: Grammar): ReturnType<Spelling> {
  const start = knownStart(word);
  if (
    !start.startsWith('-') ||
    word.text === '-' ||
    isUnknownFlag(word, grammar) ||
    (/^-\d/.test(start) && !grammar.flags.short[start[1]!])
  ) {
    return word;
  }

  if (word.value === '--') {
    return '--';
  }

  const { short, singleDash } = grammar.flags;
  if (start.startsWith('--') || singleDash) {
    const cut = start.indexOf('=');
    const name = start.slice(start[1] === '-' ? 2 : 1, cut === -1 ? undefined : cut);
    const value = cut === -1 ? undefined : sliceWord(word, cut + 1);
    return [{ name: (singleDash && name.length === 1 && short[name]) || complete(name, grammar), value }];
  }

  const flags = [];
  for (let index = 1; index < start.length; index++) {
    const name = short[start[index]!] ?? start[index]!;
    const hasSign = start[index + 1] === '=';
    if (hasSign || ((aritiesOf(grammar).get(name) ?? 'switch') !== 'switch' && index + 1 < word.text.length)) {
      return [...flags, { name, value: sliceWord(word, index + (hasSign ? 2 : 1)) }];
    }

    flags.push({ name, value: undefined });
  }

  return flags;
}

// `--$NAME` could be any flag, but `--name=$VALUE` and `-n$VALUE` could not.
function isUnknownFlag(word: Word, grammar?: Grammar): boolean {
  const start = knownStart(word);
  const letter =
    grammar && !grammar.flags.singleDash && /^-\w/.test(start) ? grammar.flags.short[start[1]!] : undefined;
  const takesRest = letter !== undefined && aritiesOf(grammar!).get(letter) === 'valued';
  return word.value === undefined && start.startsWith('-') && !start.includes('=') && !takesRest;
}

function complete(name: string, grammar: Grammar): string {
  const arities = aritiesOf(grammar);
  const mayBeShort = grammar.flags.abbreviated && name !== '' && !arities.has(name);
  const longer = mayBeShort ? [...arities.keys()].filter((known) => known.startsWith(name)) : [];
  return longer.length === 1 ? longer[0]! : name;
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

/** A word of which nothing is known. With `splits`, it may be any number of words. */
export function unknownWord(splits = false): Word {
  return { value: undefined, text: '…', pieces: ['', ''], splits, spans: [] };
}

/** The value of the last flag with one of these names. */
export function flagValue({ flags }: Arguments, ...names: string[]): Word | undefined {
  return flags.findLast((flag) => names.includes(flag.name))?.value;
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

/** For Python's parser, which takes no word with a dash for a value. An unknown word before it could be `--`. */
export function showsHelp(words: readonly Word[]): boolean {
  const first = words.find(({ value, splits }) => splits || value === '--' || value === '--help' || value === '-h');
  return first?.value === '--help' || first?.value === '-h';
}
