import secrets from '../../grammars/secrets.json' with { type: 'json' };
import { isListed, listNames } from '../text/lists.ts';

/** Where a program takes a secret that has no telling name. Each list is of flags; `-p*` has its value attached. */
type Usage = {
  /** It applies only when one of these words is given, and all of `also`. */
  when: readonly string[];
  also: readonly string[];
  flags: readonly string[];
  /** Flags that take `USER:SECRET`. */
  accounts: readonly string[];
  /** Flags or subcommands that are followed by any number of `NAME=SECRET`, and the names that are no secret. */
  pairs: readonly string[];
  except: readonly string[];
  /** The place of the secret among the operands after the `when` word; -1 is the last. */
  operand?: number;
  /** It cannot apply to a text that has none of these in it. */
  clues: readonly string[];
};

/** The word at `index` is secret from `start` to its end. */
export type Position = { index: number; start: number };

const port = /^[\d.:]{1,21}(?<=(?:^|:)\d{2,5})$/;
const usages = new Map<string, Usage[]>();

/** The secrets among a program's own words. */
export function findOwn(program: string, words: readonly string[]): Position[] {
  return listUsages(program, words.join(' ')).flatMap((usage) => {
    const from = usage.when.length === 0 ? 0 : words.findIndex((word) => usage.when.includes(word));
    return from === -1 || !usage.also.every((word) => words.includes(word))
      ? []
      : [...findFlags(usage, words), ...findPairs(usage, words), ...findOperand(usage, words, from)];
  });
}

/** Those of a program's usages that could apply to a text. */
export function listUsages(program: string, text: string): Usage[] {
  if (!usages.has(program)) {
    usages.set(program, secrets.programs.filter(({ names }) => isListed(program, names)).map(toUsage));
  }

  return usages.get(program)!.filter(({ clues }) => clues.some((clue) => text.includes(clue)));
}

function toUsage({ when, also, flags, accounts, pairs, except, operand }: (typeof secrets.programs)[number]): Usage {
  const clues = when ?? [flags, accounts, pairs].filter((list) => list !== undefined);
  return {
    when: listNames(when),
    also: listNames(also),
    flags: listNames(flags),
    accounts: listNames(accounts),
    pairs: listNames(pairs),
    except: listNames(except),
    operand,
    clues: listNames(clues).map((clue) => clue.replace('*', '')),
  };
}

function findFlags({ flags, accounts }: Usage, words: readonly string[]): Position[] {
  return words.flatMap((word, index) => {
    const account = findValue(accounts, word, index);
    const position = account ?? findValue(flags, word, index);
    const value = position && words[position.index]?.slice(position.start);
    // `-p` before a port belongs to another program on the same line.
    if (!value || (port.test(value) && (value.includes(':') || value.length < 5))) {
      return [];
    }

    const cut = account ? value.search(/[:%,]./) + 1 : 0;
    return { index: position.index, start: position.start + cut };
  });
}

function findValue(flags: readonly string[], word: string, index: number): Position | undefined {
  if (flags.length === 0 || !word.startsWith('-')) {
    return undefined;
  }

  if (flags.includes(word)) {
    return { index: index + 1, start: 0 };
  }

  const cut = word.indexOf('=');
  if (cut !== -1 && flags.includes(word.slice(0, cut))) {
    return { index, start: cut + 1 };
  }

  return flags.includes(`${word.slice(0, 2)}*`) ? { index, start: 2 } : undefined;
}

function findPairs({ pairs, except }: Usage, words: readonly string[]): Position[] {
  let isInList = false;
  return (pairs.length === 0 ? [] : words).flatMap((word, index) => {
    const opener = pairs.find((name) => word === name || word.startsWith(`${name}=`));
    isInList = opener !== undefined || (isInList && !word.startsWith('--'));
    const from = opener ? opener.length + 1 : 0;
    const cut = isInList && (opener || !word.startsWith('-')) ? word.indexOf('=', from) : -1;
    return cut === -1 || except.includes(word.slice(from, cut).toLowerCase()) ? [] : { index, start: cut + 1 };
  });
}

function findOperand({ operand }: Usage, words: readonly string[], from: number): Position[] {
  if (!operand) {
    return [];
  }

  const operands = [...words.keys()].filter((index) => index > from && !words[index]!.startsWith('-'));
  const index = operands.at(operand === -1 ? -1 : operand - 1);
  return index === undefined ? [] : [{ index, start: 0 }];
}
