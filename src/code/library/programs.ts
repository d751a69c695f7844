import { isGap } from '../gaps.ts';
import { getMember } from '../run/members.ts';
import { argument, first, keyword } from '../values/arguments.ts';
import { concatenate, isTrue, itemsOf, iterate, textsOf, truthOf } from '../values/convert.ts';
import { appendLayouts, createList, valuesIn } from '../values/lists.ts';
import type { Atom, CallArguments, Outside, Slot, Value } from '../values/types.ts';
import { ABSENT, defined, gather, is, NONE, only, present, union, UNKNOWN } from '../values/value.ts';
import { runText, startEach, type StartOptions } from './commands.ts';
import { handOverCallbacks } from './hand-over.ts';
import { quote, splitCommand } from './quoting.ts';
import { type Builtin, native, type Table } from './table.ts';
import { joinItems } from './texts.ts';

const keywords =
  (given: CallArguments): StartOptions =>
  (name) =>
    keyword(given, name);

export const PYTHON_PROGRAMS: Table<Builtin> = {
  'subprocess.{run,call,check_call,check_output,Popen}': startPython,
  'os.{system,popen} {subprocess,commands}.{getoutput,getstatusoutput} asyncio.{,subprocess.}create_subprocess_shell invoke.run':
    (given) => runText(argument(given, 0, 'cmd', 'command'), keywords(given)),
  'asyncio.{,subprocess.}create_subprocess_exec': (given) => startEach([given.slots], keywords(given)),
  'os.exec{l,lp,le,lpe}': ({ slots }) => startEach([slots.toSpliced(1, 1)]),
  'os.spawn{l,lp,le,lpe}': ({ slots }) => startEach([slots.slice(1).toSpliced(1, 1)]),
  'os.exec{v,vp,ve,vpe} os.posix_spawn{,p}': (given) => startNamed(first(given), argument(given, 1)),
  'os.spawn{v,vp,ve,vpe}': (given) => startNamed(argument(given, 1), argument(given, 2)),
  'pty.spawn': (given) => startEach(iterate(first(given))),
  'pexpect.{spawn,spawnu,run}': (given) =>
    startEach(
      appendLayouts(iterate(splitCommand(argument(given, 0, 'command'))), iterate(argument(given, 1, 'args'))),
      (name) => (name === 'stdin' ? UNKNOWN : ABSENT),
    ),
  'shlex.split': (given) => splitCommand(first(given)),
  '{shlex,pipes}.quote': (given) => textsOf(first(given)).map(quote),
  'shlex.join subprocess.list2cmdline': (given) => joinItems(first(given), ' ', quote),
  'shutil.which': (given) => union(first(given), [null]),
};

export const NODE_PROGRAMS: Table<Builtin> = {
  'child_process.{exec,execSync} shelljs.exec execa.{execaCommand,execaCommandSync,command,commandSync}': (given) => {
    runText(first(given), findOptions(given));
    handOverCallbacks(given);
    return UNKNOWN;
  },
  'child_process.{execFile,execFileSync,spawn,spawnSync} cross-spawn{,.sync,.spawn} execa{,.sync,.execa,.execaSync} {zx,execa,bun,Bun}.$ $':
    startNode,
  'child_process.fork execa.execaNode worker_threads.Worker': (given) =>
    startEach(
      appendLayouts(
        [[{ value: ['node'] }, { value: first(given) }]],
        iterate(argument(given, 1).map((atom) => (is(atom, 'thing') ? undefined : atom))),
      ),
    ),
  '{Bun,bun}.{spawn,spawnSync} Deno.run': (given) =>
    startEach(iterate(gather(first(given), (atom) => (is(atom, 'thing') ? getMember([atom], ['cmd']) : [atom])))),
  'Deno.Command': (given) => startEach(appendLayouts([[{ value: first(given) }]], iterate(findOptions(given)('args')))),
};

function startPython(given: CallArguments): Value {
  const options = keywords(given);
  const command = argument(given, 0, 'args');
  const isShell = truthOf(options('shell'));
  if (isShell !== false) {
    // A shell would run only the first item of a list. Options that are wholly unknown seldom ask for that.
    const fromList = (list: Atom) => (isShell ? getMember([list], [0], true) : NONE);
    const texts = gather(command, (atom) => (is(atom, 'list') ? fromList(atom) : [atom]));
    runText(texts, options);
  }
  if (isShell !== true) {
    const fromText = (text: Atom): Array<readonly Slot[]> => (isShell === false ? [[{ value: [text] }]] : []);
    const layouts = present(command).flatMap((atom) => (is(atom, 'list') ? iterate([atom]) : fromText(atom)));
    const program = given.named?.get('executable');
    const withProgram = ([name, ...rest]: readonly Slot[]) => [
      { value: union(present(program!), name?.value ?? NONE) },
      ...rest,
    ];
    startEach(program ? layouts.map(withProgram) : layouts, options);
  }
  return UNKNOWN;
}

function startNode(given: CallArguments, outside: Outside): Value {
  const program = first(given);
  // Options alone give a new function, as in `$({ cwd })`.
  if (program.every((atom) => is(atom, 'thing'))) {
    return native((next) => startNode(next, outside));
  }
  if (program.some((atom) => is(atom, 'list'))) {
    return runTemplate(program, given.slots.slice(1));
  }
  const options = findOptions(given);
  const words = argument(given, 1).map((atom) => (is(atom, 'thing') || is(atom, 'closure') ? undefined : atom));
  const layouts = appendLayouts(
    [[{ value: program }]],
    [...iterate(present(words)), ...(words.includes(undefined) ? [[]] : [])],
  );
  const shell = options('shell');
  if (shell.some((atom) => isTrue(atom) !== false)) {
    runText(joinItems([createList(layouts)], ' '), options);
  }
  // What is written to a running program's input cannot be followed.
  const hasInput = !outside.name.endsWith('Sync');
  if (!truthOf(shell)) {
    startEach(layouts, (name) => (name === 'stdin' && hasInput ? UNKNOWN : options(name)));
  }
  handOverCallbacks(given);
  return UNKNOWN;
}

/** A tagged template, whose values are quoted. */
function runTemplate(pieces: Value, values: readonly Slot[]): Value {
  const join = (slots: readonly Slot[]) =>
    slots.reduce<readonly string[]>(
      (texts, { value }, at) =>
        concatenate(concatenate(texts, textsOf(value)), values[at] ? quoteAll(values[at].value) : ['']),
      [''],
    );
  return runText(gather(iterate(pieces), join));
}

function findOptions(given: CallArguments): StartOptions {
  const records = only(valuesIn(given.slots.slice(1)), 'thing');
  return (name) => (records.length > 0 ? getMember(records, [name]) : ABSENT);
}

function startNamed(program: Value, words: Value): Value {
  return startEach(iterate(words).map((slots) => [{ value: program }, ...slots.slice(slots[0]?.isMany ? 0 : 1)]));
}

const RUNS_COMMAND = /^(?:run|sudo|local|shell|system|spawn|popen|exec)(?:_?(?:command|cmd|shell|sync))?$/i;

/** Libraries that run commands in ways of their own: `sh.tool("a")`, `connection.run("tool a")`. */
export function runThroughLibrary(given: CallArguments, path: string): void {
  const [library = '', ...names] = path.replaceAll('()', '').split('.');
  if (library === 'sh' || library === 'plumbum') {
    const isPlain = library === 'sh' && !/\(|Command|bake/.test(path);
    startEach([isPlain ? [...names.map((name) => ({ value: [name] })), ...given.slots] : [{ value: UNKNOWN }]]);
  } else if (RUNS_COMMAND.test(names.at(-1) ?? library)) {
    // Such names are common, so only what is at least partly written out counts as a command.
    const command = defined(argument(given, 0, 'command', 'cmd'));
    runText(command.filter(isWritten));
    startEach(iterate(only(command, 'list').filter((list) => itemsOf([list]).some(isWritten))));
  }
}

function isWritten(atom: Atom): boolean {
  return typeof atom === 'string' && !isGap(atom);
}

function quoteAll(value: Value): string[] {
  return gather(value, (atom) =>
    is(atom, 'list') ? joinItems([atom], ' ', quote) : textsOf([atom]).map(quote),
  ) as string[];
}
