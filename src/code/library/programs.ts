import { GAP, INHERITED, isGap, isKnown, LOST, standIn, UNSET } from '../gaps.ts';
import { record, recordGap } from '../run/deeds.ts';
import { getMember } from '../run/members.ts';
import { run, spend } from '../run/state.ts';
import type { CodeWord } from '../types.ts';
import { createList, listOf, valuesIn } from '../values/containers.ts';
import { appendLayouts, concatenate, isTrue, itemsOf, iterate, textsOf, truthOf } from '../values/convert.ts';
import type { CallArguments, Slot, Value } from '../values/types.ts';
import { ABSENT, allValues, argument, gather, is, NONE, orElse, present, union, UNKNOWN } from '../values/value.ts';
import { readSettings } from './process.ts';
import { native } from './table.ts';
import type { Builtin, Table } from './table.ts';
import { joinItems, toSlots } from './texts.ts';

type Options = (name: string) => Value;
const NO_OPTIONS: Options = () => ABSENT;

const MOST_COMMANDS = 400;
/** Beyond this many, only the first words of a command are tried one by one. */
const MOST_VARIANTS = 8;

const keywords =
  (given: CallArguments): Options =>
  (name) =>
    argument(given, -1, name);

export const PYTHON_PROGRAMS: Table<Builtin> = {
  'subprocess.{run,call,check_call,check_output,Popen}': (given) => {
    const options = keywords(given);
    const command = argument(given, 0, 'args');
    const shell = options('shell');
    const isShell = truthOf(shell);
    // Options that are wholly unknown seldom ask for a shell, which would run only the first item of a list.
    if (isShell !== false) {
      runText(
        gather(command, (atom) => (is(atom, 'list') ? (isShell ? getMember([atom], [0], true) : NONE) : [atom])),
        options,
      );
    }
    if (isShell !== true) {
      const layouts = present(command).flatMap((atom) =>
        is(atom, 'list') ? iterate([atom]) : isShell === false ? [[{ value: [atom] }]] : [],
      );
      const program = given.named?.get('executable');
      startEach(
        program
          ? layouts.map((slots) => [{ value: union(present(program), slots[0]?.value ?? NONE) }, ...slots.slice(1)])
          : layouts,
        options,
      );
    }
    return UNKNOWN;
  },
  'os.{system,popen} {subprocess,commands}.{getoutput,getstatusoutput} asyncio.{,subprocess.}create_subprocess_shell invoke.run':
    (given) => runText(argument(given, 0, 'cmd', 'command'), keywords(given)),
  'asyncio.{,subprocess.}create_subprocess_exec': (given) => startEach([given.slots], keywords(given)),
  'os.exec{l,lp,le,lpe}': ({ slots }) => startEach([slots.toSpliced(1, 1)]),
  'os.spawn{l,lp,le,lpe}': ({ slots }) => startEach([slots.slice(1).toSpliced(1, 1)]),
  'os.exec{v,vp,ve,vpe} os.posix_spawn{,p}': (given) => startNamed(argument(given, 0), argument(given, 1)),
  'os.spawn{v,vp,ve,vpe}': (given) => startNamed(argument(given, 1), argument(given, 2)),
  'pty.spawn': (given) => startEach(iterate(argument(given, 0))),
  'pexpect.{spawn,spawnu,run}': (given) =>
    startEach(
      appendLayouts(iterate(splitCommand(argument(given, 0, 'command'))), iterate(argument(given, 1, 'args'))),
      (name) => (name === 'stdin' ? UNKNOWN : ABSENT),
    ),
  'shlex.split': (given) => splitCommand(argument(given, 0)),
  '{shlex,pipes}.quote': (given) => textsOf(argument(given, 0)).map(quote),
  'shlex.join subprocess.list2cmdline': (given) => joinItems(argument(given, 0), ' ', quote),
  'shutil.which': (given) => union(argument(given, 0), [null]),
};

export const NODE_PROGRAMS: Table<Builtin> = {
  'child_process.{exec,execSync} shelljs.exec execa.{execaCommand,execaCommandSync,command,commandSync}': (given) =>
    callBack(given, runText(argument(given, 0), findOptions(given))),
  'child_process.{execFile,execFileSync,spawn,spawnSync} cross-spawn{,.sync,.spawn} execa{,.sync,.execa,.execaSync} {zx,execa,bun,Bun}.$ $':
    startNode,
  'child_process.fork execa.execaNode worker_threads.Worker': (given) =>
    startEach(
      appendLayouts(
        [[{ value: ['node'] }, { value: argument(given, 0) }]],
        iterate(argument(given, 1).map((atom) => (is(atom, 'thing') ? undefined : atom))),
      ),
    ),
  '{Bun,bun}.{spawn,spawnSync} Deno.run': (given) =>
    startEach(iterate(gather(argument(given, 0), (atom) => (is(atom, 'thing') ? getMember([atom], ['cmd']) : [atom])))),
  'Deno.Command': (given) =>
    startEach(appendLayouts([[{ value: argument(given, 0) }]], iterate(findOptions(given)('args')))),
};

function startNode(given: CallArguments, outside: Parameters<Builtin>[1]): Value {
  const first = argument(given, 0);
  if (first.every((atom) => is(atom, 'thing'))) {
    return native((next) => startNode(next, outside));
  }
  if (first.some((atom) => is(atom, 'list'))) {
    return runTemplate(first, given.slots.slice(1));
  }
  const options = findOptions(given);
  const words = argument(given, 1).map((atom) => (is(atom, 'thing') || is(atom, 'closure') ? undefined : atom));
  const layouts = appendLayouts(
    [[{ value: first }]],
    [...iterate(present(words)), ...(words.includes(undefined) ? [[]] : [])],
  );
  const shell = options('shell');
  if (shell.some((atom) => isTrue(atom) !== false)) {
    runText(joinItems([createList(layouts)], ' '), options);
  }
  // What is written to a running program's input cannot be followed.
  const isOpen = !outside.name.endsWith('Sync');
  return callBack(
    given,
    truthOf(shell) ? UNKNOWN : startEach(layouts, (name) => (name === 'stdin' && isOpen ? UNKNOWN : options(name))),
  );
}

/** A tagged template, whose values are quoted. */
function runTemplate(pieces: Value, values: readonly Slot[]): Value {
  const join = (slots: readonly Slot[]) =>
    slots.reduce<readonly string[]>(
      (texts, { value }, at) =>
        concatenate(concatenate(texts, textsOf(value)), values[at] ? fill(values[at].value) : ['']),
      [''],
    );
  return runText(gather(iterate(pieces), join));
}

function findOptions(given: CallArguments): Options {
  const records = valuesIn(given.slots.slice(1)).filter((atom) => is(atom, 'thing'));
  return (name) => (records.length > 0 ? getMember(records, [name]) : ABSENT);
}

function callBack(given: CallArguments, result: Value): Value {
  run.library.escape(allValues(given).filter((atom) => is(atom, 'closure')));
  return result;
}

function startNamed(program: Value, words: Value): Value {
  return startEach(iterate(words).map((slots) => [{ value: program }, ...slots.slice(slots[0]?.isMany ? 0 : 1)]));
}

function runText(command: Value, options = NO_OPTIONS): Value {
  for (const text of withoutOverrides(textsOf(present(command)))) {
    if (isGap(text.trim()) || text.includes(LOST)) {
      recordGap('program');
    }
    for (const setting of isGap(text.trim()) ? [] : readSettings(options('cwd'), options('env'))) {
      record({ kind: 'shell', text, input: readInput(options), ...setting }, text.split(' ', 3).slice(1).toReversed());
    }
  }
  return UNKNOWN;
}

function startEach(layouts: ReadonlyArray<readonly Slot[]>, options = NO_OPTIONS): Value {
  for (const words of layouts.flatMap(listCommands).map(withoutUnset)) {
    const isLost = words.some(({ text }, index) => text.includes(LOST) && /^-\w*c$/.test(words[index - 1]?.text ?? ''));
    if (isGap(words[0]!.text) || isLost) {
      recordGap('program');
    }
    for (const setting of isGap(words[0]!.text) ? [] : readSettings(options('cwd'), options('env'))) {
      const names = words
        .slice(1, 3)
        .map(({ text }) => text)
        .toReversed();
      record({ kind: 'program', words, input: readInput(options), ...setting }, names);
    }
  }
  return UNKNOWN;
}

function listCommands(slots: readonly Slot[]): CodeWord[][] {
  let commands: CodeWord[][] = slots.length > 0 ? [[]] : [];
  for (const [index, { value, isMany }] of slots.entries()) {
    const all = textsOf(value);
    const texts = index === 0 ? withoutOverrides(all) : all;
    const isTried =
      !isMany && commands.length * texts.length <= Math.max(commands.length, index < 5 ? MOST_COMMANDS : MOST_VARIANTS);
    spend(commands.length * texts.length);
    commands = commands.flatMap((words) =>
      isTried ? texts.map((text) => [...words, { text }]) : [[...words, { text: standIn(texts), isMany }]],
    );
  }
  return commands;
}

function withoutUnset(words: CodeWord[]): CodeWord[] {
  const isUnsetOption = (index: number) => words[index]?.text.startsWith('--') && words[index + 1]?.text === UNSET;
  return words.filter((_, index) => !isUnsetOption(index) && !isUnsetOption(index - 1));
}

// `os.environ.get("CLI", "tool")` lets an operator say where that tool is.
function withoutOverrides(texts: readonly string[]): readonly string[] {
  const kept = texts.filter((text) => (text[0] !== INHERITED && text[0] !== UNSET) || text[1] === '/');
  return kept.length > 0 ? kept : texts;
}

function readInput(options: Options): string | undefined {
  const texts = textsOf(present(options('input')));
  return texts.length === 1 ? texts[0] : texts.length > 0 || present(options('stdin')).length > 0 ? GAP : undefined;
}

function quote(text: string): string {
  return /^[\w@%+=:,./-]+$/.test(text) ? text : `'${text.replaceAll("'", String.raw`'\''`).replaceAll(LOST, GAP)}'`;
}

function splitCommand(command: Value): Value {
  return [
    createList(
      textsOf(command).map((text) =>
        (text.match(/(?:'[^']*'|"(?:[^"\\]|\\.)*"|\\.|[^\s'"\\])+/gs) ?? []).flatMap(readWord),
      ),
    ),
  ];
}

/** Libraries that run commands in ways of their own: `sh.tool("a")`, `connection.run("tool a")`. */
export function runThroughLibrary(given: CallArguments, path: string): void {
  const [library, ...names] = path.replaceAll('()', '').split('.');
  if (library === 'sh' || library === 'plumbum') {
    const isPlain = library === 'sh' && !/\(|Command|bake/.test(path);
    startEach([isPlain ? [...names.map((name) => ({ value: [name] })), ...given.slots] : [{ value: UNKNOWN }]]);
  } else if (
    /^(?:run|sudo|local|shell|system|spawn|popen|exec)(?:_?(?:command|cmd|shell|sync))?$/i.test(
      names.at(-1) ?? library!,
    )
  ) {
    const command = orElse(argument(given, 0, 'command', 'cmd'), listOf());
    runText(command.filter((atom) => typeof atom === 'string' && !isGap(atom)));
    startEach(
      iterate(
        command.filter(
          (atom) => is(atom, 'list') && itemsOf([atom]).some((item) => typeof item === 'string' && !isGap(item)),
        ),
      ),
    );
  }
}

function readWord(word: string): Slot[] {
  const text = word.replaceAll(
    /'([^']*)'|"((?:[^"\\]|\\.)*)"|\\(.)/gs,
    (_, single, double, escaped) => single ?? escaped ?? double.replaceAll(/\\(["\\])/g, '$1'),
  );
  return isKnown(word.replaceAll(/'[^']*'|"[^"]*"/g, '')) ? [{ value: [text] }] : toSlots(text);
}

function fill(value: Value) {
  return gather(value, (atom) =>
    is(atom, 'list') ? joinItems([atom], ' ', quote) : textsOf([atom]).map(quote),
  ) as string[];
}
