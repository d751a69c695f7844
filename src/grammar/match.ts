import type { Word } from '../shell/types.ts';

/** `maybe` means that it depends on something that the shell left unknown. */
export type Answer = 'yes' | 'no' | 'maybe';

/** Whether a word fits one of a grammar's lower-case patterns. Letter case and surrounding space are ignored. */
export function matchWord(word: Word, patterns: readonly string[]): Answer {
  if (word.value !== undefined) {
    return matchesAny(word.value.trim().toLowerCase(), patterns) ? 'yes' : 'no';
  }

  const pieces = (word.pieces ?? ['', '']).map((piece) => piece.toLowerCase());
  if (matchesAny(pieces.join('\0').trim(), patterns)) {
    return 'yes';
  }

  return patterns.some((pattern) => couldMatch(pieces, pattern)) ? 'maybe' : 'no';
}

export function matchesAny(text: string, patterns: readonly string[]): boolean {
  return patterns.some((pattern) => matches(text, pattern));
}

/** `*` stands for any text. Taking the earliest place for each part needs no backtracking. */
export function matches(text: string, pattern: string): boolean {
  let star = pattern.indexOf('*');
  if (star === -1) {
    return text === pattern;
  }

  if (star > 0 && !text.startsWith(pattern.slice(0, star))) {
    return false;
  }

  let position = star;
  for (let next = pattern.indexOf('*', star + 1); next !== -1; next = pattern.indexOf('*', star + 1)) {
    const found = text.indexOf(pattern.slice(star + 1, next), position);
    if (found === -1) {
      return false;
    }

    position = found + next - star - 1;
    star = next;
  }

  const tail = pattern.slice(star + 1);
  return text.length - tail.length >= position && text.endsWith(tail);
}

function couldMatch(pieces: readonly string[], pattern: string): boolean {
  const parts = pattern.split('*');
  if (parts.length === 1) {
    return matches(pattern, pieces.join('*').trim());
  }

  const [start, end] = [pieces[0]!.trimStart(), pieces.at(-1)!.trimEnd()];
  const [head, tail] = [parts[0]!, parts.at(-1)!];
  return (start.startsWith(head) || head.startsWith(start)) && (end.endsWith(tail) || tail.endsWith(end));
}
