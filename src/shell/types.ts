import type { Sdk } from '../code/types.ts';
import type { Mount } from '../model/action.ts';
import type { Source } from '../model/operation.ts';
import type { Reason } from '../model/reason.ts';

/** Offsets in UTF-16 units, with `end` exclusive. */
export type Span = { start: number; end: number };

/** One argument after expansion. A word with a few possible values gives one invocation for each. */
export type Word = {
  /** What the program receives, or `undefined` when any of it is unknown. */
  value: string | undefined;
  /** The value where known, with unknown stretches as they were typed: `api.$REGION.example.com`. */
  text: string;
  /** Set when `value` is not: the known pieces, with an unknown stretch between each two. Nothing known is `['', '']`. */
  pieces?: readonly string[];
  /** An unknown word that may also vanish or become several words, as an unquoted `$X` or `"$@"` does. */
  splits?: boolean;
  /** The values that an unknown word takes in turn, where they are known, as when `xargs` reads them from a file. */
  items?: readonly string[];
  /** Globs of the files that an unknown word may name, as when it comes from `find` or `ls`. */
  paths?: readonly string[];
  /**
   * The stretches of the command that gave the word its characters: the word itself, and the values of the variables,
   * list items and arguments that flowed into it. Redaction masks these. Text from a file has none.
   */
  spans: readonly Span[];
};

/** Exported variables that the tool call or the command set. One that it has without a value is unset, as by `env -u`. */
export type Environment = Pick<ReadonlyMap<string, Word | undefined>, 'has' | 'get'> & {
  /** Every name that it may have. Programs share this list, so it also holds the names that only others have. */
  names: readonly string[];
};

/** A program that the shell will or may start, with wrappers such as `sudo` taken off. */
export type Invocation = {
  /** The program's name, without its folder or `.exe`, in lower case. */
  program: string;
  arguments: readonly Word[];
  env: Environment;
  cwd: string | undefined;
  /** Where it starts instead, if a `cd` to a folder that is not there has failed. */
  otherFolders?: readonly string[];
  /** The wrappers and nested shells around the program, outermost first. */
  via: readonly string[];
  /** It runs on another machine, in a container or as another user, so local files and profiles say nothing of it. */
  elsewhere: boolean;
  /** The files of this machine are out of its reach. */
  remote?: boolean;
  /** It sits in a loop or under a program such as `xargs`. */
  repeated: boolean;
  /** For a guarded program, what the command supplies on its standard input. */
  input?: Word;
  /** Set when that input is exactly one file on disk. */
  inputFile?: string;
  /** For a guarded program, what the command has put in a file by then, or `undefined` if the file is as on disk. */
  written?: (absolutePath: string) => Word | undefined;
  /** The paths that the command writes at any time. Ask `written` about each. */
  writtenPaths?: () => string[];
  /** No program runs: these are the words of the CLI call that does what a script's SDK call does. */
  isSdk?: boolean;
  /** The digest by which a rule may trust the script that it is written in. */
  script?: string;
  source: Source;
};

/** A file that a redirection opens. */
export type Redirection = { path: Word; access: 'read' | 'write'; cwd: string | undefined; source: Source };

/** A place where a guarded program may run and its words cannot be told. */
export type BlindSpot = {
  /** The guarded program that the place is linked to, when there is one. */
  program?: string;
  /** One sentence for a person. It names the file or limit, and never quotes an argument, which could be a secret. */
  reason: Reason;
  /** The command makes or edits this script and then runs it, so it can be read if the two are separate calls. */
  needsSplit?: boolean;
  /** The plain words that follow the program's name, where some can be seen: `['bucket', 'delete']`. */
  glimpse?: readonly string[];
  /** As on an invocation. */
  script?: string;
  source: Source;
};

/** A file whose content the analysis relied on. An approval is void once a digest differs. */
export type ScriptFile = { path: string; digest: string };

export type Analysis = {
  invocations: Invocation[];
  /** Every value given to a variable, exported or not, for redaction. */
  assignments: Array<{ name: string; value: Word }>;
  /** Every value that some program's `env` holds, for redaction. */
  exports: Array<{ name: string; value: Word }>;
  redirections: Redirection[];
  /** Places that print one of the `secretVariables`. */
  exposures: Array<{ variable: string; source: Source }>;
  blindSpots: BlindSpot[];
  scripts: ScriptFile[];
  /** What those files hold, for redaction. */
  fileTexts: string[];
};

export type AnalysisOptions = {
  /** Names of the programs that matter. Unreadable code is a blind spot only when linked to one. */
  guarded: readonly string[];
  /** Absent when the folder is unknown. */
  cwd?: string;
  /** Where a sandbox sees the folder that it works in. */
  mount?: Mount;
  /** The folder that `~` and `$HOME` stand for. */
  home?: string;
  /** The tool call's own variables. Any other inherited variable is unknown. */
  env?: Readonly<Record<string, string>>;
  /** The variables that the shell inherits. They may name the program to start, but their values go into no word. */
  inheritedEnv?: Readonly<Record<string, string | undefined>>;
  /** The guarded program whose calls look like these arguments, for a call whose program is unknown. */
  recognise?: (words: readonly string[]) => string | undefined;
  /**
   * Whether these words make a call when they follow a guarded name in text that is searched and not run. Many names are
   * also everyday words. `undefined` leaves it to the shape of the words.
   */
  isCall?: (program: string, words: readonly string[]) => boolean | undefined;
  /** Whether the host runs the script at this absolute path by itself. */
  isScheduled?: (file: string) => boolean;
  /** Where an absolute path leads, whether or not a file is there yet. */
  followLinks?: (file: string) => string;
  /** Whether a text may name a file that is protected in whatever folder it is. */
  namesProtected?: (text: string) => boolean;
  /** Inherited variables that really hold a key. */
  secretVariables?: readonly string[];
  /** What puts the SDK calls in scripts into the words of guarded programs. */
  sdks?: readonly Sdk[];
  /** Is told the digest of each script that the command runs, and the files that went into it. */
  onScript?: (digest: string, files: string[]) => void;
  /** The shell that runs the command; bash by default. */
  shell?: 'bash' | 'zsh' | 'powershell';
  /** The whole command runs on another machine or in a container. */
  elsewhere?: boolean;
  /**
   * The text is typed into a shell that lives on, so the functions and aliases that it defines count as called.
   * `history` is what was typed before. It may have set variables, functions and the folder, and is not reported.
   */
  interactive?: { history: string };
};
