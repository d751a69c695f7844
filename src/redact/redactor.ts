import { lazily } from '../grammar/names.ts';
import { analyze } from '../shell/analyze.ts';
import type { Span, Word } from '../shell/types.ts';
import { collectSecrets } from './collect.ts';
import { findInCommand } from './command.ts';
import { createCopyFinder, knownParts } from './copies.ts';
import { listFileValues } from './files.ts';
import { looksLikePassword, mask } from './names.ts';
import { decodeText } from './opaque.ts';
import { Scanner } from './scanner.ts';
import { findSecrets, maskSpans } from './text.ts';
import type { Explained, Naming, Secret } from './types.ts';
import { redactValue } from './value.ts';

// Each script inside a script is analysed afresh. Deeper ones are searched by pattern alone.
const maximumDepth = 2;
const maximumScripts = 16;

/** Masks one command's secrets in whatever is made from that command. */
export class Redactor {
  readonly #command: string;
  readonly #credentials: readonly string[];
  readonly #depth: number;
  readonly #scanner: Scanner;
  readonly #byWord: Map<Word, Secret[]>;
  readonly #parts: () => Set<string>;
  readonly #findCopies: (text: string) => Span[];
  readonly #fileValues: Set<string>;
  readonly #findFileValues: (text: string) => Span[];
  readonly #scripts = new Map<string, readonly Span[]>();

  /** `credentials` are the secrets that this machine is known to hold. */
  constructor(
    command: string,
    analysis: Explained,
    operations: readonly Naming[],
    credentials: readonly string[] = [],
    depth = 0,
  ) {
    this.#command = command;
    this.#credentials = credentials;
    this.#depth = depth;
    const findInScript = (text: string) => this.#findInScript(text);
    const scanner = new Scanner(operations, (decoded) => findInScript(decoded).length > 0);
    const secrets = collectSecrets(command, analysis, { scanner, findInScript });
    const known = secrets.flatMap(knownParts);
    const guessed = scanner.find(command).map(({ start, end }) => command.slice(start, end));
    const copied = [...known, ...guessed.filter(looksLikePassword), ...this.#credentials];
    const fileValues = (analysis.fileTexts ?? []).flatMap(listFileValues);
    // What the agent has typed itself does not come from a file.
    const typed = new Set(fileValues.length > 0 ? command.match(/[^\s"'=;]+/g) : []);
    this.#scanner = scanner;
    this.#byWord = groupByWord(secrets);
    this.#parts = lazily(() => new Set(known.join(' ').match(/\S+/g)));
    this.#findCopies = createCopyFinder(copied.filter((value) => !scanner.names.has(value)));
    this.#fileValues = new Set(fileValues.filter((value) => !scanner.subjects.has(value) && !typed.has(value)));
    this.#findFileValues = createCopyFinder([...this.#fileValues]);
  }

  text(text: string): string {
    return this.#mask(text, this.#scanner.find(text));
  }

  word(word: Word): string {
    const { text, spans } = word;
    const own = this.#byWord.get(word);
    if (own) {
      return this.#mask(text, own);
    }

    // A variable may bring a short secret, or split a long one. Such a word has a span for each step of its way.
    const isCopy = spans.length > 1 && this.#parts().has(text) && !this.#scanner.names.has(text);
    return isCopy || this.#fileValues.has(text) ? mask : this.text(text);
  }

  /** For a word that is a script, such as one for another machine. One in Base64 is shown decoded. */
  script(word: Word): string {
    const decoded = this.#fileValues.has(word.text) ? undefined : decodeText(word.text);
    const text = decoded ?? word.text;
    const own = decoded === undefined ? (this.#byWord.get(word) ?? []) : [];
    return this.#mask(text, [...own, ...this.#findInScript(text)]);
  }

  /** For JSON data, such as a tool's input. */
  value(value: unknown): unknown {
    return redactValue(value, this.#findCopies);
  }

  command(): string {
    return maskSpans(this.#command, this.#findInCommand());
  }

  #findInCommand(): Span[] {
    const command = this.#command;
    const found = findInCommand(command, this.#byWord, this.#scanner.find(command), this.#scanner.names);
    return found.concat(this.#copiesIn(command));
  }

  #findInScript(text: string): readonly Span[] {
    let spans = this.#scripts.get(text);
    if (!spans) {
      spans =
        this.#depth < maximumDepth && this.#scripts.size < maximumScripts
          ? new Redactor(
              text,
              analyze(text, { guarded: [], elsewhere: true }),
              [],
              this.#credentials,
              this.#depth + 1,
            ).#findInCommand()
          : findSecrets(text);
      this.#scripts.set(text, spans);
    }

    return spans;
  }

  #mask(text: string, spans: readonly Span[]): string {
    const fromFiles = this.#scanner.subjects.has(text) ? [] : this.#findFileValues(text);
    return maskSpans(text, [...spans, ...this.#copiesIn(text), ...fromFiles]);
  }

  #copiesIn(text: string): Span[] {
    return this.#scanner.names.has(text) ? [] : this.#findCopies(text);
  }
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
