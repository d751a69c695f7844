import type { Span, Word } from '../shell/types.ts';
import { knownParts, unquote } from './copies.ts';
import { allOf, listMatches } from './spans.ts';
import type { Secret } from './types.ts';

const reference = /^"?\$(?:\w+|[@*]|\{[\w[\]@*]+\})"?$/;
const substitution = /^"?(?:\$\(|`)/;
const holdsLiteral = /\b(?:echo|print\w{0,2}|puts|console\.log|stdout\.write|\w{0,2}passwd)\b|<<</;
// Each stretch of a word is compared with the word's secrets, so a word made of very many is masked whole.
const maximumSpans = 256;

/** Where a command's own text spells out a secret: by the shell's account of each word, and by pattern for the rest. */
export function findInCommand(
  command: string,
  byWord: ReadonlyMap<Word, Secret[]>,
  byPattern: readonly Span[],
  programs: ReadonlySet<string>,
): Span[] {
  const spans: Span[] = [];
  const explained = new Set<number>();
  for (const [word, secrets] of byWord) {
    const whole = secrets.find((secret) => secret.whole);
    const literal = unquote(secrets.flatMap(knownParts).join('\0'));
    // A nested shell's escapes cut `$(echo secret)` into stretches, some of which look like code.
    const isCutUp = whole && word.value === undefined && word.spans.some((span) => printsLiteral(command, span));
    for (const span of word.spans) {
      const typed = command.slice(span.start, span.end);
      const isOpaque = word.spans.length > maximumSpans || (isCutUp && command[span.start - 1] === '\\');
      const found = isOpaque ? allOf(typed) : narrow(typed, literal, whole);
      if (found) {
        spans.push({ start: span.start + found.start, end: span.start + found.end });
      } else if (whole) {
        explained.add(span.end).add(span.end - 1);
      }
    }
  }

  // Where the shell gave no account, `$ecret` may be the password itself, while `$SECRET` hardly is.
  const guessed = byPattern.filter(({ start, end }) => {
    const typed = command.slice(start, end);
    return command[start - 1] === "'" || !isCode(typed) || (/^\$[a-z]/.test(typed) && !explained.has(end));
  });
  return spans.concat(guessed).flatMap((span) => spareCall(command, span, programs));
}

// `typed` gave the word some of its characters: it is the word as written, a part of it, or a value that flowed in.
function narrow(typed: string, literal: string, whole: Secret | undefined): Span | undefined {
  const bare = unquote(typed);
  if (bare === '' || (!whole && !literal.includes(bare))) {
    return undefined;
  }

  const name = whole?.word.text.slice(0, whole.start) ?? '';
  const value = whole?.word.value?.slice(whole.start);
  const position = value ? typed.lastIndexOf(value) : -1;
  if (position !== -1 && /^["']?$/.test(typed.slice(position + value!.length))) {
    return { start: position, end: position + value!.length };
  }

  if (literal.includes(bare)) {
    return allOf(typed);
  }

  const start = typed.startsWith(name) ? name.length : 0;
  return name.includes(bare) || isCode(typed.slice(start)) ? undefined : { start, end: typed.length };
}

function printsLiteral(command: string, { start, end }: Span): boolean {
  return holdsLiteral.test(command.slice(start, end));
}

// A variable's name or `$(cat file)` gives no secret away.
function isCode(typed: string): boolean {
  return reference.test(typed) || (substitution.test(typed) && !holdsLiteral.test(typed));
}

// The person must still see what runs, so a mask stops where a guarded call begins.
function spareCall(command: string, { start, end }: Span, programs: ReadonlySet<string>): Span[] {
  const words = listMatches(command.slice(start, end), /(?<![\w-])[\w-]+(?=\s)/g);
  const call = words.find(([word]) => programs.has(word))?.index ?? -1;
  return call === 0 || start === end ? [] : [{ start, end: call === -1 ? end : start + call }];
}
