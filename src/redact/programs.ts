import secrets from '../../grammars/secrets.json' with { type: 'json' };
import type { Span } from '../shell/types.ts';
import { lazily } from '../text/lazily.ts';
import { listNames } from '../text/lists.ts';
import { listMatches } from './spans.ts';
import { findOwn, listUsages, type Position } from './usages.ts';

// A program may be named among another's words, as after `ssh host` or `exec pod --`. This many words are its own.
const reach = 60;
const token =
  /(?:[ \t,]|\\\r?\n)+(?:(\\{0,7}["'])((?:(?!\1)[^\n]){0,400})\1(?![^\s,;|&)\]"'\\])|((?:[^\s;|&<>\\"']|\\[^\n"']|\\*["'](?=\w|[^\s;|&\]]{1,80}["'])){1,2000}))/y;

const mayBeProgram = /(?<![\w.-])[a-z\d][\w-]{1,19}(?=\\*["'],|[ \t,])/g;

const programs = lazily(() => new Set(listNames(secrets.programs.map(({ names }) => names))));
const anyProgram = lazily(() => new RegExp(String.raw`\b(?:${[...programs()].join('|')})(?![\w-])`, 'g'));
// Up to this length, looking each word up is quicker than compiling that pattern for one command.
const longestLookedUp = 200;

/** The secrets that a program, or one that is named among its words, takes by its own conventions. */
export function findInArguments(program: string, words: readonly string[]): Position[] {
  const known = programs();
  const found = known.has(program) ? findOwn(program, words) : [];
  words.forEach((word, index) => {
    if (known.has(word)) {
      const again = words.indexOf(word, index + 1);
      const own = words.slice(index + 1, Math.min(again === -1 ? Infinity : again, index + reach));
      found.push(...findOwn(word, own).map((position) => ({ ...position, index: position.index + index + 1 })));
    }
  });

  return found;
}

/** The same in text that no shell has explained, such as a string in JSON or in another language. */
export function findProgramSecrets(text: string): Span[] {
  const likely = listLikely(text, text.length > longestLookedUp ? anyProgram() : mayBeProgram);
  if (likely.length === 0) {
    return [];
  }

  return listMatches(text, mayBeProgram)
    .filter(([name]) => likely.includes(name))
    .flatMap((match) => findAfterProgram(text, match));
}

/** Whether a text names a program together with a flag or word by which it takes a secret. */
export function hasProgramHint(text: string): boolean {
  return listLikely(text, anyProgram()).length > 0;
}

function listLikely(text: string, pattern: RegExp): string[] {
  const known = programs();
  const named = text.match(pattern)?.filter((word) => known.has(word));
  return named?.length ? [...new Set(named)].filter((name) => listUsages(name, text).length > 0) : [];
}

function findAfterProgram(text: string, { 0: program, index }: RegExpExecArray): Span[] {
  // In a list of strings, a closing quote follows the name.
  let end = index + program.length;
  while (!' \t,'.includes(text[end]!)) {
    end++;
  }

  const spans = splitWords(text, end, program);
  const words = spans.map((span) => text.slice(span.start, span.end));
  return findOwn(program, words).map(({ index: at, start }) => ({
    start: spans[at]!.start + start,
    end: spans[at]!.end,
  }));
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
