import type { Word } from '../shell/types.ts';
import { listNames } from '../text/lists.ts';
import { type Grammar, perGrammar } from './grammar.ts';
import { lookUp } from './names.ts';
import { knownStart, knownWord, sliceWord } from './words.ts';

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

/** The part of a grammar that says how words are read. Some CLIs have several. */
export type Syntax = Pick<Grammar, 'flags' | 'synonyms'>;

type Arity = 'switch' | 'valued' | 'greedy';

/** The flags that one word spells, or else the word as a value or an operand. */
export type Spelling = (word: Word, grammar: Syntax) => Array<Omit<Flag, 'position'>> | Word | '--';

export const aritiesOf = perGrammar(({ flags: { switches, valued, greedy } }: Syntax) => {
  const arities = new Map<string, Arity>();
  listNames(switches).forEach((name) => arities.set(name, 'switch'));
  listNames(valued).forEach((name) => arities.set(name, 'valued'));
  listNames(greedy).forEach((name) => arities.set(name, 'greedy'));
  return arities;
});

const flagNamesOf = perGrammar((grammar: Syntax) => [...aritiesOf(grammar).keys()]);

/**
 * The one reader for every CLI's words. Unless the grammar says so, whether a flag that it does not list takes a value
 * cannot be told, so there is a second reading when that makes a difference.
 */
export function readArguments(
  words: readonly Word[],
  grammar: Syntax,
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

function read(words: readonly Word[], grammar: Syntax, spelling: Spelling, unlisted: Arity): Arguments {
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
        flags.push({ name: waiting.name, value: spelled, position: waiting.position });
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
  const usual = lookUp(synonyms, typed);
  return usual ? knownWord(usual) : word;
}

function spellFlags(word: Word, grammar: Syntax): ReturnType<Spelling> {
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

  const { short, singleDash, abbreviated } = grammar.flags;
  if (start.startsWith('--') || singleDash) {
    const cut = start.indexOf('=');
    const name = start.slice(start[1] === '-' ? 2 : 1, cut === -1 ? undefined : cut);
    const value = cut === -1 ? undefined : sliceWord(word, cut + 1);
    const long = singleDash && name.length === 1 ? short[name] : undefined;
    return [{ name: long ?? (abbreviated && completeFlag(name, grammar)) ?? name, value }];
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
function isUnknownFlag(word: Word, grammar?: Syntax): boolean {
  const start = knownStart(word);
  if (word.value !== undefined || !start.startsWith('-') || start.includes('=')) {
    return false;
  }

  const long = grammar && !grammar.flags.singleDash && /^-\w/.test(start) && grammar.flags.short[start[1]!];
  return !long || aritiesOf(grammar).get(long) !== 'valued';
}

/** The listed flag that has this name, or else the only one that starts with it. */
export function completeFlag(name: string, grammar: Syntax): string | undefined {
  const fits = aritiesOf(grammar).has(name) ? [name] : flagNamesOf(grammar).filter((known) => known.startsWith(name));
  return name !== '' && fits.length === 1 ? fits[0] : undefined;
}
