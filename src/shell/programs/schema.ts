// The shapes of grammars/wrappers.json and grammars/programs.json. A test checks the files; the product imports only types.
import * as v from 'valibot';

/** Names or options, separated by spaces. */
const names = v.pipe(v.string(), v.regex(/^\S+(?: \S+)*$/));
const options = v.optional(v.pipe(v.string(), v.regex(/^-\S+(?: -\S+)*$/)));
const flag = v.optional(v.literal(true));

const runner = {
  /** Options that take a value, besides those below that do. */
  valued: options,
  /** Options whose value is shell text. */
  code: options,
  /** Options whose value is a shell script's path. */
  file: options,
  /** Options whose value is a JSON list of a program and its arguments. */
  argv: options,
  /** Options whose value is `key=text`, where some keys have their text run. */
  settings: options,
  /** Options whose value is `NAME=value` for the command. */
  variables: options,
  /** Options whose value is the command's standard input. */
  input: options,
  unset: options,
  folder: options,
  /** Options whose value is split into more arguments. */
  split: options,
  /** Options whose value is the program, so that the operands are only its arguments. */
  entry: options,
  /** Options that empty the environment, and options that keep it for another user. */
  clear: options,
  keep: options,
  /** Options with which nothing is run. */
  idle: options,
  /** Options with which the operands are a program and its arguments, whatever `runs` says. */
  direct: options,
  /** How many operands come before the command. */
  operands: v.optional(v.literal(1)),
  /**
   * By default the rest is a program and its arguments. It may also be joined into shell `text`; be text when it is one
   * word (`command`); be one text `each`; be `keys` typed into a shell; be a `setting`'s key and value; start
   * with a `script` in the working folder, or with a `package` in place of its program; or be `nothing`.
   */
  runs: v.optional(v.picklist(['text', 'command', 'each', 'keys', 'setting', 'script', 'package', 'nothing'])),
  /** The command runs as another `user`, on a `remote` machine, or here with an `identity` that the wrapper supplies. */
  where: v.optional(v.picklist(['user', 'remote', 'identity'])),
  /** The program that is run, so that the operands are only its arguments. */
  program: v.optional(v.string()),
  /** `NAME=value` may come before the command. */
  assignments: flag,
  /** Options may follow operands. */
  anywhere: flag,
  /** The command is what follows `--`, when that is given. */
  separated: flag,
  /** The operand is an image, which may have a guarded program as its entry point. */
  image: flag,
  /** Without a command it starts a shell, which reads standard input. */
  shell: flag,
  /** Without a command it prints the environment. */
  lists: flag,
  repeated: flag,
};

const wrapperSchema = v.strictObject({
  ...runner,
  /** Subcommands that run something, and words that may come before them. */
  commands: v.optional(v.record(names, v.strictObject(runner))),
  groups: v.optional(names),
  /** When given, only these other subcommands are known to run nothing. */
  familiar: v.optional(names),
});

export const wrappersSchema = v.record(names, wrapperSchema);

const interpreterSchema = v.strictObject({
  code: options,
  file: options,
  module: options,
  valued: options,
  /** The first operand is code, not a file. */
  inline: flag,
  /** Backticks start a program. */
  backticks: flag,
  extension: v.optional(v.string()),
});

const unpackerSchema = v.strictObject({
  /** A pattern for the arguments, joined by spaces. */
  when: v.string(),
  /** Options that name the folder, which is otherwise the working one. */
  folder: options,
  /** Files that are there already may be replaced. */
  replaces: flag,
});

const selfRunningSchema = v.strictObject({
  /** What runs the file, as prompts name it. */
  by: v.string(),
  format: v.picklist(['program', 'startup', 'table', 'systemTable', 'unit', 'plist']),
  /** A pattern for the end of the path. */
  path: v.string(),
});

const taskTableSchema = v.strictObject({
  /** Subcommands, one of which comes before the task's name. */
  verbs: v.optional(names),
  files: names,
  /** Where in those files the table is, as keys joined by dots. */
  tables: names,
});

export const programsSchema = v.strictObject({
  /** Programs that never run their arguments or input. */
  readers: v.array(names),
  shells: v.record(v.picklist(['bash', 'posix', 'zsh', 'powershell']), names),
  interpreters: v.record(names, interpreterSchema),
  /** Programs that do nothing with their arguments and input but print some form of them. */
  filters: names,
  /** Programs whose output says only something about their input, such as its size. */
  measures: names,
  decoders: names,
  downloaders: names,
  /** Programs that print text which is kept somewhere else, when an argument matches the pattern. */
  fetchers: v.record(names, v.string()),
  /** Programs that make files which the command does not name. */
  unpackers: v.record(names, v.array(unpackerSchema)),
  /** Runners whose tasks are one table of names and commands. */
  taskTables: v.record(names, taskTableSchema),
  /** Files that something runs by itself. */
  selfRunning: v.array(selfRunningSchema),
  /** For a program, the packages, modules and images that provide it under another name. */
  packages: v.record(v.string(), names),
  /** Programs whose output is meant for `eval`, and only sets them up. */
  initializers: names,
  /** Programs that print a number or a plain name. */
  numbers: names,
});

export type Wrapper = v.InferOutput<typeof wrapperSchema>;
export type TaskTable = v.InferOutput<typeof taskTableSchema>;
export type Unpacker = v.InferOutput<typeof unpackerSchema>;
export type SelfRunning = v.InferOutput<typeof selfRunningSchema>;
export type Interpreter = v.InferOutput<typeof interpreterSchema>;
