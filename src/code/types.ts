import type { ScriptLanguage } from './syntax/form.ts';

/** A source text. Without `path` it was given inline. In every text here, `GAP` stands for an unknown stretch. */
export type Script = { text: string; path?: string };

/** A program's argument. One that `isMany` stands for any number of them. */
export type CodeWord = { text: string; isMany?: boolean };

/** How a script is started, and what it can see. */
export type Start = {
  language: ScriptLanguage;
  /** A source, or the name that Python's `-m` runs. */
  main: Script | string;
  /** A test runner or the like may call any of the main script's functions. */
  callsAll?: boolean;
  arguments: readonly CodeWord[];
  cwd: string;
  home: string | undefined;
  /** The values that the command gives to a variable. */
  variable(name: string): string[];
  /** The text of a file, which an approval then covers. */
  read(path: string): string | undefined;
  isFolder(path: string): boolean;
  sdks: readonly Sdk[];
};

/** A start, and how far to follow it. */
export type Launch = Start & {
  /** Every branch of the main script is followed, and every function of it that is named anywhere. */
  isExhaustive?: boolean;
  /** Whether all that is known of it, or else this further source, points to a cloud. Until then it gets fewer steps. */
  pointsToCloud(source: string): boolean;
  /** The steps that the scripts of one command have taken. */
  shared: { steps: number };
};

/** Where a program starts, and the variables that the script set for it. */
export type Surroundings = { cwd: string; env: Record<string, string> };

/** Why the tracer cannot tell all that a script does. */
export type Obstacle = 'syntax' | 'limit' | 'evaluated' | 'imported' | 'escaped' | 'program';

/** Something that a script may do, at an offset in one of its sources. */
export type Deed = { path: string | undefined; offset: number } & (
  | ({ kind: 'program'; words: CodeWord[]; input?: string } & Surroundings)
  | ({ kind: 'shell'; text: string; input?: string } & Surroundings)
  | ({ kind: 'sdk'; call: CliCall } & Surroundings)
  | { kind: 'request'; method: string; url: string; body: string }
  /** A file that is read counts only when its content is printed, written or sent. */
  | { kind: 'file'; file: string; access: 'read' | 'write' }
  | { kind: 'obstacle'; obstacle: Obstacle }
);

export type Trace = {
  deeds: Deed[];
  /** The sources that ran, with the strings in each. */
  sources: Array<Script & { strings: readonly string[] }>;
  /** The SDKs that it loads. */
  sdks: Sdk[];
};

/** How one cloud's libraries are put into the words of its CLI. */
export type Sdk = {
  program: string;
  /** Matches the dotted path of anything in its libraries, and the name of any of them in a source text. */
  modules: RegExp;
  /** Matches the URLs of its management APIs, given as host and path. */
  hosts?: RegExp;
  /** What a call does. `earlier` holds the calls that gave a `setting` before it. */
  read(steps: readonly SdkStep[], earlier: ReadonlyArray<readonly SdkStep[]>): SdkReading;
};

/** An attribute, or `[]` for an item. It has `given` when it is called. The first step is the module. */
export type SdkStep = { name: string; given?: Given };

/** A `client` can make calls, a `request` describes one, a `setting` steers later ones, and `data` does nothing. */
export type SdkReading = { gives: 'client' | 'request' | 'setting' | 'data'; calls?: CliCall[] };

export type CliCall = {
  /** The library, for `via`. */
  library: string;
  program: string;
  words: CodeWord[];
  /** It signs with credentials that the CLI's own files and variables say nothing of. */
  hasOwnKeys?: boolean;
  /** What it does cannot be told from its words. */
  isUnknown?: boolean;
};

/** The values that an argument may have. Names match whatever their letter case, dashes and underscores. */
export type Given = {
  /** Empty when it is absent. Whatever is no text, number or boolean is a `GAP`. */
  readonly texts: string[];
  /** It may be absent. */
  readonly isOptional: boolean;
  /** Its first field of these names. A call's positional arguments are the fields `0`, `1` and so on. */
  field(...names: string[]): Given;
  /** The same, searched in its fields too. */
  find(...names: string[]): Given;
  /** Its fields. A name with a `GAP` stands for unknown ones. */
  entries(): Array<[string, Given]>;
  /** Its items, if it is a list. */
  items(): Given[] | undefined;
  /** For each thing that it may be, the steps that made it. What no SDK made has none. */
  readonly makers: SdkStep[][];
};
