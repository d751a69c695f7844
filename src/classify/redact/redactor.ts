import type { Word } from '../../shell/types.ts';
import type { Draft } from '../draft.ts';
import { startsWithVerb } from '../grammar/lexicon.ts';
import { collectSecrets, type Explained, type Secret } from './collect.ts';
import { findInCommand } from './command.ts';
import { findCopies, knownParts, listValues } from './copies.ts';
import { mask } from './names.ts';
import { findSecrets, maskSpans, redactText } from './text.ts';

/** Masks one command's secrets in whatever is made from that command. */
export type Redactor = {
  text: (text: string) => string;
  word: (word: Word) => string;
  command: () => string;
};

export function createRedactor(command: string, analysis: Explained, drafts: readonly Draft[]): Redactor {
  const secrets = collectSecrets(command, analysis);
  if (secrets.length === 0) {
    return {
      text: redactText,
      word: (word) => redactText(word.text),
      command: () => maskSpans(command, findInCommand(command, new Map())),
    };
  }

  // A password of `DeleteInstance` must not blank out the operation of that name.
  const names = new Set(drafts.flatMap(listNames));
  const spared = [...names].join('\n');
  const values = listValues(secrets).filter((value) => !spared.includes(value));
  const byWord = groupByWord(secrets);
  const parts = new Set(secrets.flatMap(knownParts).flatMap((value) => value.match(/\S+/g) ?? []));

  const text = (input: string) => maskSpans(input, findSecrets(input).concat(findCopies(input, values)));
  const word = (input: Word) => {
    const own = byWord.get(input);
    if (own) {
      return maskSpans(input.text, findCopies(input.text, values).concat(own));
    }

    // A variable may bring a short secret, or split a long one. Such a word has a span for each step of its way.
    const isCopy = input.spans.length > 1 && parts.has(input.text);
    return isCopy && !names.has(input.text) ? mask : text(input.text);
  };

  return {
    text,
    word,
    command: () => maskSpans(command, findInCommand(command, byWord).concat(findCopies(command, values))),
  };
}

function listNames({ cli, service, action }: Draft): string[] {
  return /^[a-z][a-z -]*$/i.test(action) && startsWithVerb(action) ? [cli, service, action] : [cli];
}

function groupByWord(secrets: readonly Secret[]): Map<Word, Secret[]> {
  const groups = new Map<Word, Secret[]>();
  for (const secret of secrets) {
    const group = groups.get(secret.word) ?? [];
    group.push(secret);
    groups.set(secret.word, group);
  }

  return groups;
}
