import type { Findings } from './findings.ts';
import type { Binding, Cell } from './state/cells.ts';
import type { Timeline } from './state/environment.ts';
import type { Point, Store } from './state/store.ts';
import type { CommandArgument, Function as FunctionNode, ParsedScript } from './syntax/parse.ts';
import type { CodePlace, Stretch, Unit } from './syntax/unit.ts';
import type { AnalysisOptions } from './types.ts';
import type { Value } from './values/value.ts';

/** Whether a command succeeds, or `undefined` when it may do either. */
export type Status = boolean | undefined;

/** An open descriptor. It is read from `contents`, or written to the store under `key`. `/dev/null` `discards`. */
type Stream = { contents?: readonly Value[]; key?: string; used?: boolean; discards?: boolean };
export type Streams = Record<number, Stream | undefined>;

export type Loop = { breaks: Point[]; continues: Point[]; outer: Loop | undefined };
export type Frame = {
  node: FunctionNode;
  words: readonly Value[];
  start: Point;
  depth: number;
  locals: Set<string>;
  outer: Frame | undefined;
};
type Trap = { code: Value; place: CodePlace; start: Point };

/** What all parts of one analysis share. */
export type Session = {
  options: AnalysisOptions;
  store: Store;
  findings: Findings;
  /** Variables that a trap may change at any moment. */
  volatile?: Map<string, Binding>;
  /** An option such as `nocasematch` or `lastpipe` may be on, so no branch is ruled out and pipes may share variables. */
  unusual?: boolean;
  hasAliases?: boolean;
  /** How often each variable has grown. */
  additions?: Map<string, number>;
  /** When variables were last forgotten. Those that have not changed since need no forgetting again. */
  forgotten?: { point: Point; process: number };
  /** `shopt -s globstar` may have run. */
  hasGlobstar?: boolean;
  /** The texts of the scripts that were too long to follow in detail. */
  skimmed?: Set<string>;
  /** Folders whose files were copied into others without being named. */
  copies?: Array<{ from: string; to: string }>;
  /** Each end of a link that the command has made, with its other ends. */
  links?: Map<string, Set<string>>;
  parsed?: Map<string, ParsedScript>;
  /** `enable` has run, so a builtin may be switched off. */
  mayLackBuiltins?: boolean;
  /** Where each script was run, once a background job could still be waiting to read it. */
  backgroundScripts?: Map<string, CodePlace>;
  /** Output process substitutions that `exec` keeps open to the end. */
  lastReaders?: Array<() => void>;
  /** `set -C` is on, so `>` may leave a file as it was. */
  keepsFiles?: boolean;
  /** The states after the latest `which` or `cd`, for an `&&` or `||` that tells its success from its failure. */
  outcome?: { place: CodePlace; succeeded?: Point; failed?: Point };
  /** The keys of written files by their last name, since one in any folder may be on the PATH. */
  writtenNames?: Map<string, Set<string>>;
  /** Arguments and code of programs that may make any file, and change those that they name. */
  unseenWrites?: string[];
  /** Texts with a guarded call that were written to paths which are not fully known, by key. */
  strayWrites?: Map<string, Value>;
  /** Output process substitutions that wait for the present command to end. */
  readers?: Array<() => void>;
  /** The exported variables over time, by `barrier`. */
  timelines?: Timeline[];
};

/** The ways back into the interpreter, for the folders that it calls and that do not import it. */
export type Shell = {
  /** Follows a command that is no function or builtin. */
  runProgram(words: readonly Value[], place: CodePlace, context: Context): Status;
  /** Runs a string in the present shell, as `eval` does. `runner` names what runs it. */
  runText(text: Value, runner: string, place: CodePlace, context: Context): Status;
  /** Parses and runs `context.unit`. */
  runUnit(context: Context): Status;
  /** Runs a stretch of `context.unit` that is parsed already, as the inside of a substitution is. */
  runScript(script: ParsedScript | undefined, stretch: Stretch, context: Context): Status;
  findBuiltin(name: string, dialect: Context['dialect']): Handler | undefined;
  /** `export` and its relatives, whose arguments are not split into words. */
  runDeclaration(builtin: string, nodes: readonly CommandArgument[], place: CodePlace, context: Context): Status;
  callFunction(definition: NonNullable<Cell['definition']>, call: ShellCall, context: Context): Status;
  /** Runs something in a copy of the shell, of which only what it writes to files and pipes lasts. */
  inSubshell(context: Context, action: (inner: Context) => Status): Status;
  /** Runs something in a subshell and returns what it may print. */
  capture(context: Context, action: (inner: Context) => unknown, mayShare?: boolean): Value[];
  /** Sets a variable from outside the shell, as `env` does. */
  setEnvironment(name: string, value: Value, place: CodePlace, context: Context): void;
};

/** Where the interpreter is. A construct that changes any of it passes a copy inwards. */
export type Context = {
  shell: Shell;
  session: Session;
  store: Store;
  unit: Unit;
  streams: Streams;
  dialect: NonNullable<AnalysisOptions['shell']> | 'posix';
  via: readonly string[];
  elsewhere: boolean;
  /** The files of this machine are out of its reach. */
  remote: boolean;
  /** The key of the pipe or file that carries another machine's output back to this one. */
  remoteOutput: string | undefined;
  repeated: boolean;
  background: boolean;
  /** Inside one of the operator's own start-up files, where unreadable code is routine. */
  inStartupFile: boolean;
  /** Inside a script that is skimmed, where variables hold only the value that the text gave them last. */
  skimming: boolean;
  /** The product of the lengths of the loops that are being followed round by round. */
  unrolled: number;
  /** How many shells deep this is. */
  process: number;
  /** The outermost `process` whose exports reach this one. `env -i` and `ssh` raise it. */
  barrier: number;
  exits: Point[];
  traps: Trap[];
  returns: Point[] | undefined;
  loop: Loop | undefined;
  frame: Frame | undefined;
  /** Aliases, hooks and scripts that are being followed, so that none is followed without end. */
  expanding: readonly string[];
  /** Set by `exec` without a command, whose redirections last. */
  keepsStreams: boolean;
};

/** A simple command after expansion. `words` leaves out the name. */
export type ShellCall = { name: Value; program: string; words: readonly Value[]; place: CodePlace };

export type PlainCall = Pick<ShellCall, 'program' | 'words'>;

export type Handler = (call: ShellCall, context: Context) => Status;
