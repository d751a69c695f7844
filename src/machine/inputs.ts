import { statSync } from 'node:fs';
import path from 'node:path';
import type { Invocation } from '../shell/types.ts';
import { readFolder, readText } from '../text/files.ts';
import { getOrCreate } from '../text/lazily.ts';
import type { Machine } from './machine.ts';

// For a whole tool call, so that many calls on one large folder cannot stall the gate.
const maximumReads = 5000;
const maximumCharacters = 32 * 1024 * 1024;
const spent = new WeakMap<Machine, { reads: number; characters: number }>();

/** The files and folders that one program is given, as it will find them. Paths are absolute. */
export class Inputs {
  /** A file is there, or will be, and its text is not all known. */
  hasGaps = false;
  /** The command itself puts text in a file that cannot be told. */
  isEdited = false;
  readonly #invocation: Invocation;
  readonly #machine: Machine;
  readonly #spent: { reads: number; characters: number };

  constructor(invocation: Invocation, machine: Machine) {
    this.#invocation = invocation;
    this.#machine = machine;
    this.#spent = getOrCreate(spent, machine, () => ({ reads: 0, characters: 0 }));
  }

  /** A file's text, with what the shell leaves unknown as it was typed. With `pins`, a change voids the approval. */
  read(file: string, { pins = false } = {}): string | undefined {
    if (!this.#mayGoOn()) {
      return undefined;
    }

    const written = this.#invocation.written?.(file);
    const text = written ? written.text : pins ? this.#machine.pin(this.#invocation, file) : readText(file);
    this.isEdited ||= written !== undefined && written.value === undefined;
    this.hasGaps ||= written ? written.value === undefined : text === undefined && isThere(file);
    this.#spent.characters += text?.length ?? 0;
    return text;
  }

  /** The paths in a folder, in order, or nothing if it is not one. */
  list(folder: string): string[] | undefined {
    if (!this.#mayGoOn()) {
      return undefined;
    }

    const start = path.join(folder, path.sep);
    const written = (this.#invocation.writtenPaths?.() ?? []).filter((file) => file.startsWith(start));
    const made = written.map((file) => file.slice(start.length).split(path.sep)[0]!);
    const names = readFolder(folder) ?? (made.length > 0 ? [] : undefined);
    return names && [...new Set([...names, ...made])].toSorted().map((name) => start + name);
  }

  #mayGoOn(): boolean {
    const isOver = ++this.#spent.reads > maximumReads || this.#spent.characters > maximumCharacters;
    this.hasGaps ||= isOver;
    return !isOver;
  }
}

function isThere(file: string): boolean {
  try {
    return statSync(file, { throwIfNoEntry: false }) !== undefined;
  } catch {
    return true;
  }
}
