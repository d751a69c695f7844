import {
  chmodSync,
  existsSync,
  mkdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import path from 'node:path';
import {
  applyEdits,
  createScanner,
  findNodeAtLocation,
  format,
  getLocation,
  type JSONPath,
  modify,
  parse,
  type ParseError,
  parseTree,
  printParseErrorCode,
  stripComments,
} from 'jsonc-parser';
import { isRecord } from '../../model/record.ts';

/** A host's settings file. An edit leaves its comments, order, indentation and line ends as they are. */
export class SettingsFile {
  readonly path: string;
  readonly #original: string | undefined;
  readonly #mark: string;
  #text: string;

  constructor(file: string) {
    this.path = file;
    this.#original = existsSync(file) ? readFileSync(file, 'utf8') : undefined;
    this.#mark = this.#original?.startsWith('\uFEFF') ? '\uFEFF' : '';
    this.#text = this.#original?.slice(this.#mark.length) ?? '';
  }

  /** Throws when the file is not a JSON object. */
  get values(): Record<string, unknown> {
    const errors: ParseError[] = [];
    const values: unknown = parse(this.#text, errors, { allowTrailingComma: true, allowEmptyContent: true }) ?? {};
    if (errors[0]) {
      const line = this.#text.slice(0, errors[0].offset).split('\n').length;
      throw new Error(`Expected JSON in ${this.path}, got ${printParseErrorCode(errors[0].error)} on line ${line}.`);
    }

    if (!isRecord(values)) {
      throw new Error(`Expected an object in ${this.path}.`);
    }

    return values;
  }

  /** The index -1 adds to a list. */
  set(at: JSONPath, value: unknown): void {
    const text = this.#text.trim() === '' ? '{}\n' : this.#text;
    const edit = modify(text, at, value, {})[0]!;
    // The library lays out whole lines, so what is added starts a line of its own and leaves the one before it alone.
    const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
    const comma = edit.content.startsWith(',') ? ',' : '';
    const depth = getLocation(applyEdits(text, [edit]), edit.offset + comma.length).path.length;
    const lead = edit.length > 0 ? '' : `${comma}${text.includes('\r\n') ? '\r\n' : '\n'}${indent.repeat(depth)}`;
    const content = edit.content.slice(comma.length);
    const edited = applyEdits(text, [{ ...edit, content: lead + content }]);
    const style = { insertSpaces: indent[0] === ' ', tabSize: indent[0] === ' ' ? indent.length : 1 };
    this.#text = applyEdits(
      edited,
      format(edited, { offset: edit.offset + lead.length, length: content.length }, style),
    );
  }

  /** Takes out an item or a key, with one comma. The library's own removal takes neighbouring comments too. */
  remove(at: JSONPath): void {
    const text = this.#text;
    const value = findNodeAtLocation(parseTree(text)!, at)!;
    const node = value.parent!.type === 'property' ? value.parent! : value;
    const siblings = node.parent!.children!;
    const commaAfter = siblings[siblings.indexOf(node) - 1] ?? node;
    const scanner = createScanner(text, true);
    scanner.setPosition(commaAfter.offset + commaAfter.length);
    scanner.scan();
    const comma =
      text[scanner.getTokenOffset()] === ',' ? [{ offset: scanner.getTokenOffset(), length: 1, content: '' }] : [];
    // The line break that ends a comment has to stay.
    const { length } = text.slice(0, node.offset).trimEnd();
    const offset = stripComments(text, ' ')[length - 1] === ' ' ? node.offset : length;
    this.#text = applyEdits(text, [{ offset, length: node.offset + node.length - offset, content: '' }, ...comma]);
  }

  /** Whether there was anything to write. A host that reads the file meanwhile sees either all of the edit or none. */
  save(): boolean {
    const text = this.#mark + this.#text;
    if (text === (this.#original ?? '')) {
      return false;
    }

    // Settings are often a link into a repository of dotfiles.
    const target = this.#original === undefined ? this.path : realpathSync(this.path);
    const draft = `${target}.${process.pid}.tmp`;
    mkdirSync(path.dirname(target), { recursive: true });
    writeFileSync(draft, text, { mode: 0o600, flush: true });
    if (this.#original !== undefined) {
      chmodSync(draft, statSync(target).mode);
    }

    renameSync(draft, target);
    return true;
  }
}
