import type { Span, Word } from '../../shell/types.ts';
import type { Draft } from '../draft.ts';
import { startsWithVerb } from '../grammar/lexicon.ts';
import { collectSecrets, type Explained, type Secret } from './collect.ts';
import { findInCommand } from './command.ts';
import { mask } from './names.ts';
import { findSecrets, maskSpans } from './text.ts';

/** Masks one command's secrets in whatever is made from that command. */
export type Redactor = {
  text: (text: string) => string;
  words: (words: readonly Word[]) => string[];
  command: (command: string) => string;
};

// A shorter value is masked only where it was given, since it would also match parts of ordinary words.
const minimumCopyLength = 6;
// Each value costs a pass over the text.
const maximumCopies = 64;

export function createRedactor(analysis: Explained, drafts: readonly Draft[]): Redactor {
  const secrets = collectSecrets(analysis);
  const values = secrets.length > 0 ? findValues(secrets, drafts) : [];
  const byWord = new Map<Word, Span[]>();
  const byOrigin = new Map<number, string>();
  for (const secret of secrets) {
    byWord.set(secret.word, byWord.get(secret.word) ?? []);
    byWord.get(secret.word)!.push(secret);
    for (const span of secret.whole && secret.start === 0 ? secret.word.spans : []) {
      byOrigin.set(span.start, secret.word.text);
    }
  }

  const text = (input: string) => maskSpans(input, [...findSecrets(input), ...findCopies(input, values)]);
  const word = (input: Word) => {
    const own = byWord.get(input);
    if (own) {
      return maskSpans(input.text, [...own, ...findCopies(input.text, values)]);
    }

    const isShortCopy =
      input.text.length < minimumCopyLength && input.spans.some((span) => byOrigin.get(span.start) === input.text);
    return isShortCopy ? mask : text(input.text);
  };

  return {
    text,
    words: (words) => words.map(word),
    command: (command) => maskSpans(command, [...findInCommand(command, secrets), ...findCopies(command, values)]),
  };
}

// A password of `DeleteInstance` must not blank out the operation of that name.
function findValues(secrets: Secret[], drafts: readonly Draft[]): string[] {
  const values = new Set<string>();
  for (const { word, start, end } of secrets) {
    const value = word.text.slice(start, end);
    const known = word.value === undefined ? (word.pieces ?? []).filter((piece) => value.includes(piece)) : [value];
    known.filter((piece) => piece.length >= minimumCopyLength).forEach((piece) => values.add(piece));
  }

  const names = drafts
    .map(({ cli, service, action }) => (isOperationName(action) ? `${cli} ${service} ${action}` : cli))
    .join('\n');
  return [...values].slice(0, maximumCopies).filter((value) => !names.includes(value));
}

function isOperationName(action: string): boolean {
  return /^[a-z][a-z -]*$/i.test(action) && startsWithVerb(action);
}

function findCopies(text: string, values: readonly string[]): Span[] {
  const spans: Span[] = [];
  for (const value of values) {
    for (let start = text.indexOf(value); start !== -1; start = text.indexOf(value, start + value.length)) {
      spans.push({ start, end: start + value.length });
    }
  }

  return spans;
}
