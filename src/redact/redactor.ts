import type { Span, Word } from '../shell/types.ts';
import type { Draft } from '../grammar/draft.ts';
import { startsWithVerb } from '../grammar/lexicon.ts';
import { lazily } from '../grammar/names.ts';
import { memoize } from '../grammar/memoize.ts';
import { collectSecrets, type Explained, type Secret } from './collect.ts';
import { findInCommand } from './command.ts';
import { createCopyFinder, knownParts } from './copies.ts';
import { mask } from './names.ts';
import { findSecrets, maskSpans, Scanner } from './text.ts';

const isOperationName = memoize((action) => /^[a-z][a-z -]*$/i.test(action) && startsWithVerb(action));
const findInPhrase = memoize(findSecrets);
const noSecrets = indexSecrets([], []);

/** Masks one command's secrets in whatever is made from that command. */
export class Redactor {
  readonly #command: string;
  readonly #scanner = new Scanner();
  readonly #known: ReturnType<typeof indexSecrets>;

  constructor(command: string, analysis: Explained, drafts: readonly Draft[]) {
    const secrets = collectSecrets(command, analysis, this.#scanner);
    this.#command = command;
    this.#known = secrets.length === 0 ? noSecrets : indexSecrets(secrets, drafts);
  }

  text(text: string): string {
    return this.#mask(text, this.#scanner.find(text));
  }

  /** For a text that the grammars mostly supply, such as a reason, and that later commands have too. */
  phrase(text: string): string {
    return this.#mask(text, findInPhrase(text));
  }

  word(word: Word): string {
    if (this.#known === noSecrets) {
      return this.text(word.text);
    }

    const { byWord, parts, names } = this.#known;
    const own = byWord.get(word);
    if (own) {
      return this.#mask(word.text, own);
    }

    // A variable may bring a short secret, or split a long one. Such a word has a span for each step of its way.
    const isCopy = word.spans.length > 1 && parts().has(word.text);
    return isCopy && !names.has(word.text) ? mask : this.text(word.text);
  }

  command(): string {
    const command = this.#command;
    return this.#mask(command, findInCommand(command, this.#known.byWord, this.#scanner.find(command)));
  }

  #mask(text: string, spans: readonly Span[]): string {
    const copies = this.#known === noSecrets ? undefined : this.#known.findCopies(text);
    return maskSpans(text, copies?.length ? copies.concat(spans) : spans);
  }
}

function indexSecrets(secrets: readonly Secret[], drafts: readonly Draft[]) {
  // A password of `DeleteInstance` must not blank out the operation of that name.
  const names = new Set<string>();
  for (const { cli, service, action } of drafts) {
    names.add(cli);
    if (isOperationName(action)) {
      names.add(service).add(action);
    }
  }

  const known = secrets.flatMap(knownParts);
  return {
    names,
    findCopies: createCopyFinder(known, [...names].join('\n')),
    byWord: groupByWord(secrets),
    parts: lazily(() => new Set(known.join(' ').match(/\S+/g))),
  };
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
