import { analyze } from '../shell/analyze.ts';
import type { Span, Word } from '../shell/types.ts';
import { groupBy } from '../text/group.ts';
import { hasClue } from './clues.ts';
import { collectSecrets } from './collect.ts';
import { findInCommand } from './command.ts';
import { createCopyFinder, knownParts } from './copies.ts';
import { type FileValues, findFileValues } from './files.ts';
import { looksLikePassword, mask } from './names.ts';
import { decodeText } from './opaque.ts';
import { Scanner } from './scanner.ts';
import { maskSpans } from './spans.ts';
import { findSecrets } from './text.ts';
import type { Explained, Finder, Naming, Secret } from './types.ts';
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
  readonly #byPattern: readonly Span[];
  readonly #known: string[];
  readonly #findCopies: Finder;
  readonly #fromFiles: FileValues | undefined;
  #knownWords: Set<string> | undefined;
  #scripts: Map<string, readonly Span[]> | undefined;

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
    this.#scanner = scanner;

    // The words of an operation are each searched anyway, when they are shown.
    const isSearched = operations.length > 0 || hasClue(command, analysis);
    const secrets = isSearched ? collectSecrets(command, analysis, { scanner, findInScript }) : [];
    this.#byPattern = isSearched ? scanner.find(command) : [];
    this.#byWord = groupBy(secrets, ({ word }) => word);
    this.#known = secrets.flatMap(knownParts);

    const guessed = this.#byPattern.map(({ start, end }) => command.slice(start, end));
    const copied = this.#known.concat(guessed.filter(looksLikePassword), credentials);
    this.#findCopies = createCopyFinder(copied.filter((value) => !scanner.names.has(value)));
    this.#fromFiles = findFileValues(analysis.fileTexts ?? [], command, scanner);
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

    // A word that came through a variable has a span for each step of its way.
    const isCopy = spans.length > 1 && this.#isPartOfSecret(text);
    return isCopy || this.#fromFiles?.values.has(text) ? mask : this.text(text);
  }

  /** For a word that is a script, such as one for another machine. One in Base64 is shown decoded. */
  script(word: Word): string {
    const decoded = this.#fromFiles?.values.has(word.text) ? undefined : decodeText(word.text);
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

  // A variable may bring a short secret, or split a long one.
  #isPartOfSecret(text: string): boolean {
    this.#knownWords ??= new Set(this.#known.join(' ').match(/\S+/g));
    return this.#knownWords.has(text) && !this.#scanner.names.has(text);
  }

  #findInCommand(): Span[] {
    const command = this.#command;
    const byPattern = this.#byPattern;
    const copies = this.#copiesIn(command);
    return this.#byWord.size === 0 && byPattern.length === 0
      ? copies
      : findInCommand(command, this.#byWord, byPattern, this.#scanner.names).concat(copies);
  }

  #findInScript(text: string): readonly Span[] {
    const scripts = (this.#scripts ??= new Map());
    if (!scripts.has(text)) {
      const mayAnalyze = this.#depth < maximumDepth && scripts.size < maximumScripts;
      scripts.set(text, mayAnalyze ? this.#analyzeScript(text) : findSecrets(text));
    }

    return scripts.get(text)!;
  }

  #analyzeScript(text: string): Span[] {
    const analysis = analyze(text, { guarded: [], elsewhere: true });
    return new Redactor(text, analysis, [], this.#credentials, this.#depth + 1).#findInCommand();
  }

  #mask(text: string, spans: readonly Span[]): string {
    const copies = this.#copiesIn(text);
    const fromFiles = this.#fromFiles && !this.#scanner.subjects.has(text) ? this.#fromFiles.find(text) : undefined;
    return maskSpans(text, copies.length > 0 || fromFiles ? spans.concat(copies, fromFiles ?? []) : spans);
  }

  #copiesIn(text: string): Span[] {
    const copies = this.#findCopies(text);
    return copies.length > 0 && this.#scanner.names.has(text) ? [] : copies;
  }
}
