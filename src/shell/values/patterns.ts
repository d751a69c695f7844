import { escapeRegExp } from '../../text/escape.ts';
import { spend } from '../limits.ts';
import { HOLE, holeAt, isKnown } from './holes.ts';

const LONGEST_SUBJECT = 256;
const TOKEN = /\\[^]|\[[!^]?[^\]]+\]|[^]/gu;

export type Matcher = (subject: string) => boolean;

/**
 * Compiles a shell pattern for subjects as long as `subject`. Returns `undefined` where the answer is not sure, or
 * could be slow: extended patterns, ranges that depend on the locale, and more than two stars.
 */
export function compilePattern(pattern: string, subject: string): Matcher | undefined {
  if (!isKnown(pattern + subject) || pattern.length > LONGEST_SUBJECT || /[?*+@!]\(|\[[!^]?\]|\[[:.=]/.test(pattern)) {
    return undefined;
  }
  let stars = 0;
  let source = '';
  for (const token of pattern.match(TOKEN) ?? []) {
    if (token === '*') {
      stars++;
      source += '.*';
    } else if (token === '?') {
      source += '.';
    } else if (token[0] === '[' && token.length > 1) {
      if (!/^\[[!^]?(?:a-z|A-Z|0-9|[\w./ ,])+-?\]$/.test(token)) {
        return undefined;
      }
      source += token.replace('[!', '[^');
    } else {
      source += escapeRegExp(token[0] === '\\' && token.length > 1 ? token.slice(1) : token);
    }
  }
  if (stars > 2 || (stars > 0 && subject.length > LONGEST_SUBJECT)) {
    return undefined;
  }
  spend(8);
  const expression = new RegExp(`^${source}$`, 'su');
  return (text) => {
    spend(0.25 + text.length ** stars / 256);
    return expression.test(text);
  };
}

/** Whether a partly known text could be `subject`. */
export function mayBe(text: string, subject: string): boolean {
  if (isKnown(text + subject)) {
    return text === subject;
  }
  const pattern = escapePattern(text).replace(HOLE, (hole) => {
    const { origin, typed } = holeAt(hole);
    return origin === 'glob' ? typed : '*';
  });
  return compilePattern(pattern.replace(/(?<!\\)\*+/g, '*'), subject)?.(subject) ?? hasPiecesInOrder(text, subject);
}

function hasPiecesInOrder(text: string, subject: string): boolean {
  let from = 0;
  const pieces = text.split(HOLE);
  return (
    subject.startsWith(pieces[0]!) &&
    subject.endsWith(pieces.at(-1)!) &&
    pieces.every((piece) => {
      const index = subject.indexOf(piece, from);
      from = index + piece.length;
      return index !== -1;
    })
  );
}

export function escapePattern(text: string): string {
  return text.replace(/[\\*?[\]()]/g, '\\$&');
}
