import secrets from '../../grammars/secrets.json' with { type: 'json' };
import { lazily } from '../grammar/lazily.ts';
import { listNames } from '../grammar/names.ts';
import type { Span } from '../shell/types.ts';
import { listMatches } from './spans.ts';

/** Where a program takes a secret that has no telling name. Each list is of flags; `-p*` has its value attached. */
type Usage = {
  /** It applies only when one of these words is given, and all of `also`. */
  when: string[];
  also: string[];
  flags: string[];
  /** Flags that take `USER:SECRET`. */
  accounts: string[];
  /** Flags or subcommands that are followed by any number of `NAME=SECRET`, and the names that are no secret. */
  pairs: string[];
  except: string[];
  /** The place of the secret among the operands after the `when` word; -1 is the last. */
  operand?: number;
  /** It cannot apply to a text that has none of these in it. */
  clues: string[];
};

/** The word at `index` is secret from `start` to its end. */
type Position = { index: number; start: number };

// A program may be named among another's words, as after `ssh host` or `exec pod --`. This many words are its own.
const reach = 60;
const port = /^[\d.:]{1,21}(?<=(?:^|:)\d{2,5})$/;
const token =
  /(?:[ \t,]|\\\r?\n)+(?:(\\{0,7}["'])((?:(?!\1)[^\n]){0,400})\1(?![^\s,;|&)\]"'\\])|((?:[^\s;|&<>\\"']|\\[^\n"']|\\*["'](?=\w|[^\s;|&\]]{1,80}["'])){1,2000}))/y;

const usages = lazily(() => {
  const byProgram = new Map<string, Usage[]>();
  for (const { names, when, also, flags, accounts, pairs, except, operand } of secrets.programs) {
    const usage = {
      when: listNames(when),
      also: listNames(also),
      flags: listNames(flags),
      accounts: listNames(accounts),
      pairs: listNames(pairs),
      except: listNames(except),
      operand,
      clues: listNames(when ?? [flags, accounts, pairs].filter((list) => list !== undefined)).map((clue) =>
        clue.replace('*', ''),
      ),
    };
    for (const name of listNames(names)) {
      byProgram.set(name, [...(byProgram.get(name) ?? []), usage]);
    }
  }

  return byProgram;
});
const anyProgram = lazily(
  () => new RegExp(`(?<![\\w.-])(${[...usages().keys()].join('|')})(?:\\\\*["'](?=,))?(?=[ \\t,])`, 'g'),
);

/** The secrets that a program, or one that is named among its words, takes by its own conventions. */
export function findInArguments(program: string, words: readonly string[]): Position[] {
  const programs = usages();
  const found = programs.has(program) ? findOwn(program, words) : [];
  words.forEach((word, index) => {
    if (programs.has(word)) {
      const again = words.indexOf(word, index + 1);
      const own = words.slice(index + 1, Math.min(again === -1 ? Infinity : again, index + reach));
      found.push(...findOwn(word, own).map((position) => ({ ...position, index: position.index + index + 1 })));
    }
  });

  return found;
}

/** The same in text that no shell has explained, such as a string in JSON or in another language. */
export function findProgramSecrets(text: string): Span[] {
  const matches = listMatches(text, anyProgram());
  if (matches.length === 0) {
    return [];
  }

  const programs = [...new Set(matches.map((match) => match[1]!))].filter((name) => listUsages(name, text).length > 0);
  return matches.filter((match) => programs.includes(match[1]!)).flatMap((match) => findAfterProgram(text, match));
}

function findAfterProgram(text: string, { 0: typed, 1: program, index }: RegExpExecArray): Span[] {
  const spans = splitWords(text, index + typed.length, program!);
  const words = spans.map(({ start, end }) => text.slice(start, end));
  return findOwn(program!, words).map(({ index: at, start }) => ({
    start: spans[at]!.start + start,
    end: spans[at]!.end,
  }));
}

function listUsages(program: string, text: string): Usage[] {
  return usages()
    .get(program)!
    .filter(({ clues }) => clues.some((clue) => text.includes(clue)));
}

function splitWords(text: string, from: number, program: string): Span[] {
  const spans: Span[] = [];
  const isAgain = ([typed]: RegExpExecArray) => typed.includes(`${program} `) || typed.endsWith(` ${program}`);
  token.lastIndex = from;
  for (let match = token.exec(text); match && !isAgain(match) && spans.length < reach; match = token.exec(text)) {
    const end = token.lastIndex - (match[1]?.length ?? 0);
    spans.push({ start: end - (match[2] ?? match[3]!).length, end });
  }

  return spans;
}

function findOwn(program: string, words: readonly string[]): Position[] {
  return listUsages(program, words.join(' ')).flatMap((usage) => {
    const from = usage.when.length === 0 ? 0 : words.findIndex((word) => usage.when.includes(word));
    return from === -1 || !usage.also.every((word) => words.includes(word))
      ? []
      : [...findFlags(usage, words), ...findPairs(usage, words), ...findOperand(usage, words, from)];
  });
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
