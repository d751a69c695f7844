import { homedir } from 'node:os';
import path from 'node:path';
import type { Variables } from '../model/action.ts';
import type { Note } from '../model/note.ts';
import type { Invocation, ScriptFile, Word } from '../shell/types.ts';
import { type FileReader, type Parsed, readText } from '../text/files.ts';
import { sha256 } from '../text/sha256.ts';

export type MachineOptions = {
  /** The folder that `~` stands for. */
  home?: string;
  /** The variables that the shell inherits. They choose profiles and credentials, and move the hosts' folders. */
  inheritedEnv: Variables;
  /** Finds what was noted from the output of an earlier call. */
  findNote?(key: string): Note | undefined;
};

export type Surroundings = Pick<Invocation, 'env' | 'elsewhere' | 'cwd' | 'written'>;

// Most paths need no tidying, which is slow.
const untidy = path.sep === '/' ? /^[^/]|\/\.{0,2}(?:\/|$)/ : /^/;

/** What a provider may learn of this machine while one tool call is judged. Nothing here runs a program. */
export class Machine {
  readonly home: string;
  readonly inheritedEnv: Variables;
  readonly findNote: MachineOptions['findNote'];
  /** The files that `pin` has read. */
  readonly pinned: ScriptFile[] = [];
  #loaded: Map<string, { reader: FileReader<unknown>; content: unknown }> | undefined;

  constructor({ home = homedir(), inheritedEnv, findNote }: MachineOptions) {
    this.home = home;
    this.inheritedEnv = inheritedEnv;
    this.findNote = findNote;
  }

  /** The first of these variables that is set and not empty for a program, by the command or else by inheritance. */
  variable({ env, elsewhere }: Pick<Surroundings, 'env' | 'elsewhere'>, ...names: string[]): Word | undefined {
    for (const name of names) {
      const inherited = env.has(name) || elsewhere ? undefined : this.inheritedEnv[name];
      const word = inherited ? { value: inherited, text: inherited, spans: [] } : env.get(name);
      if (word && word.value !== '') {
        return word;
      }
    }

    return undefined;
  }

  /** Where a path that a program is given leads on this machine, if that can be told. */
  resolve({ cwd, elsewhere }: Pick<Surroundings, 'cwd' | 'elsewhere'>, typed: string | undefined): string | undefined {
    const expanded = typed === undefined ? undefined : expandHome(typed, this.home);
    return expanded === undefined || elsewhere || (cwd === undefined && !path.isAbsolute(expanded))
      ? undefined
      : resolvePath(cwd ?? '/', expanded);
  }

  /** What a program will find in a file of its settings. One that the command writes first cannot be told. */
  load<Content>(invocation: Surroundings, typed: string | undefined, reader: FileReader<Content>): Parsed<Content> {
    const file = this.resolve(invocation, typed);
    if (file === '/dev/null') {
      return 'missing';
    }

    return file === undefined || invocation.written?.(file) ? 'unreadable' : this.loadStored(file, reader);
  }

  /** What a file holds now. It is looked at once, however many of the command's calls need it. */
  loadStored<Content>(file: string, reader: FileReader<Content>): Parsed<Content> {
    this.#loaded ??= new Map();
    if (this.#loaded.get(file)?.reader !== reader) {
      this.#loaded.set(file, { reader, content: reader(file) });
    }

    return this.#loaded.get(file)!.content as Parsed<Content>;
  }

  /** The text that a program will find in a file, if that can be told. An approval is void once the file changes. */
  pin(invocation: Surroundings, typed: string | undefined): string | undefined {
    const file = this.resolve(invocation, typed);
    const written = file === undefined ? undefined : invocation.written?.(file);
    if (file === undefined || written) {
      return written?.value;
    }

    const text = readText(file);
    const digest = text === undefined ? 'none' : sha256(text);
    this.pinned.push({ path: file, digest });
    return text;
  }
}

export function resolvePath(folder: string, name: string): string {
  const whole = name.startsWith('/') ? name : `${folder}/${name}`;
  return untidy.test(whole) ? path.resolve(folder, name) : whole;
}

export function expandHome(typed: string, home: string): string {
  return typed === '~' || typed.startsWith('~/') || typed.startsWith(`~${path.sep}`) ? home + typed.slice(1) : typed;
}
