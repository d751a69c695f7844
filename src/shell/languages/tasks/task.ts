// Task, of taskfile.dev.
import path from 'node:path';
import { escapeRegExp } from '../../../text/escape.ts';
import { matchesGlob } from '../../../text/glob.ts';
import type { Context, ShellCall } from '../../context.ts';
import { spend } from '../../limits.ts';
import { enter } from '../../state/enter.ts';
import { currentFolders, firstPath, isFolder } from '../../state/folders.ts';
import { hasOption, optionTexts } from '../../values/options.ts';
import { mayBe } from '../../values/patterns.ts';
import { textsOf } from '../../values/value.ts';
import { readUpToDashes, readVariables } from './arguments.ts';
import { asList, asTable, asTexts, findTaskFiles, readTaskFiles, type Section } from './files.ts';
import { exportText, fromEnvironment, inTask, loadDotenv, quoteText, runRecipe, unknownFrom } from './recipes.ts';
import { define, fill, lookUpIn, type Variables } from './task-variables.ts';
import { listTasks, parseTaskfile, type Task, TASKFILES } from './taskfile.ts';
import { render } from './templates.ts';

type Run = {
  call: ShellCall;
  tasks: Task[];
  root: Section;
  given: Section;
  globals: Variables;
  isDry: boolean;
  seen: Set<string>;
};

const VALUED = '-d --dir -t --taskfile -C --concurrency -o --output -I --interval --sort --timeout';
const IDLE = '-l --list -a --list-all --summary --version -h --help -i --init --completion';

export function runTask(call: ShellCall, context: Context): boolean {
  const { parsed, passed } = readUpToDashes(call, VALUED);
  if (hasOption(parsed, IDLE)) {
    return true;
  }
  const [start] = currentFolders(context);
  const named = optionTexts(parsed, '-t --taskfile').at(-1);
  const isFile = named !== undefined && !isFolder(firstPath(named, context), context);
  const folder = hasOption(parsed, '-g --global')
    ? context.session.options.home
    : optionTexts(parsed, '-d --dir').at(-1);
  const chosen = isFile ? folder : (named ?? folder);
  if (chosen !== undefined) {
    enter([chosen], context);
  }
  const operands = textsOf(parsed.operands);
  const given = Object.fromEntries(readVariables(operands));
  const goals = operands.filter((text) => !text.includes('='));
  const files = isFile ? readTaskFiles(named, call, context) : findTaskFiles(TASKFILES, true, call, context);
  const isDry = hasOption(parsed, '-n --dry --status');
  for (const file of files) {
    const special = {
      CLI_ARGS: passed.map(({ text, splits }) => (splits ? text : quoteText(text))).join(' '),
      ROOT_DIR: file.folder,
      TASKFILE_DIR: file.folder,
      USER_WORKING_DIR: start!,
      TASK_EXE: 'task',
    };
    inTask({ file: file.path, name: operands.join(' '), folder: file.folder }, call, context, (inner) => {
      const root = parseTaskfile(file, call, inner);
      const globals = defineGlobals(root, special, given, call, inner);
      const from = { file, table: root, prefixes: [''], folder: file.folder, layers: [] };
      const tasks = listTasks(from, (text) => fill(text, globals, inner), call, inner);
      const run: Run = { call, tasks, root, given, globals, isDry, seen: new Set() };
      for (const goal of goals.length > 0 ? goals : ['default']) {
        callTask(goal, {}, run, inner);
      }
    });
  }
  return files.length > 0;
}

function defineGlobals(root: Section, special: Section, given: Section, call: ShellCall, context: Context): Variables {
  const own = asTable(root['vars']);
  // The names of `.env` files are filled in before any variable is evaluated.
  for (const name of asTexts(root['dotenv'])) {
    loadDotenv(fill(name, asWritten({ ...own, ...special, ...given }), context), call, context);
  }
  return [asTable(root['env']), given, { ...own, ...given }].reduce<Variables>(
    (outer, layer) => define(layer, outer, call, context),
    asWritten(special),
  );
}

function asWritten(table: Section): Variables {
  return new Map(Object.entries(table).map(([name, value]) => [name, String(value)]));
}

function callTask(name: string, passed: Section, run: Run, context: Context): void {
  const key = JSON.stringify([name, passed]);
  if (run.seen.has(key)) {
    return;
  }
  run.seen.add(key);
  spend(run.tasks.length / 4);
  const exact = run.tasks.filter(({ names }) => names.some((own) => mayBe(name, own)));
  for (const task of exact.length > 0 ? exact : run.tasks.filter((each) => matchWildcards(each, name))) {
    inTask({ file: task.from.file.path, name: key, folder: task.from.folder }, run.call, context, (inner) =>
      follow(task, matchWildcards(task, name) ?? [], passed, run, context, inner),
    );
  }
}

/** What the stars in a task's name stand for, if it has any and they fit. */
function matchWildcards({ names: [own = ''] }: Task, name: string): string[] | undefined {
  const pieces = own.split('*');
  if (pieces.length === 1 || !matchesGlob(name, own)) {
    return undefined;
  }
  // The match may try every length for each star.
  spend(name.length ** (pieces.length - 1) / 256);
  return new RegExp(`^${pieces.map(escapeRegExp).join('(.*)')}$`).exec(name)?.slice(1);
}

/** The tasks that it calls start from `outer`, without its folder and variables. */
function follow(task: Task, matches: string[], passed: Section, run: Run, outer: Context, context: Context): void {
  const { table, from, names } = task;
  const special = { TASK: names[0], TASKFILE_DIR: from.file.folder, MATCH: matches.join(' ') };
  const included = from.layers.length > 0 ? [...from.layers, run.given] : [];
  const variables = [special, ...included, passed, asTable(table['vars'])].reduce<Variables>(
    (defined, layer) => define(layer, defined, run.call, context),
    run.globals,
  );
  if (table['dir'] !== undefined) {
    enter([path.resolve(from.folder, fill(String(table['dir']), variables, context))], context);
  }
  const runStep = (step: unknown, own: Variables) => {
    const { defer = step } = asTable(step);
    const { cmd, sh, task: called } = asTable(defer);
    if (called !== undefined) {
      startTask(defer, task, own, run, outer);
      return;
    }
    for (const command of asTexts(cmd ?? sh ?? defer)) {
      const template = command.replace(/\bindex \.MATCH (\d)/g, (_, at) => `"${matches[at]}"`);
      render(template, lookUpIn(own, context)).forEach((text) => runRecipe(text, run.call, context));
    }
  };

  forEachStep(asList(table['deps']), variables, run, context, (step, own) => startTask(step, task, own, run, outer));
  setEnvironment(task, variables, run, context);
  const steps = ['if', 'preconditions', 'status', ...(run.isDry ? [] : ['cmd', 'cmds'])].flatMap((key) =>
    asList(table[key]),
  );
  forEachStep(steps, variables, run, context, runStep);
}

// Task leaves a variable as it is when the environment already has it.
function setEnvironment({ table, from }: Task, variables: Variables, run: Run, context: Context): void {
  const own = { ...asTable(run.root['env']), ...asTable(from.table['env']), ...asTable(table['env']) };
  const values = define(own, variables, run.call, context);
  for (const name of Object.keys(own).filter((each) => fromEnvironment(each, context) === undefined)) {
    exportText(name, values.get(name)!, run.call, context);
  }
  for (const name of asTexts(table['dotenv'])) {
    loadDotenv(fill(name, variables, context), run.call, context);
  }
}

/** A step with `for` is taken once for each item. */
function forEachStep(
  steps: unknown[],
  variables: Variables,
  run: Run,
  context: Context,
  action: (step: unknown, variables: Variables) => void,
): void {
  for (const step of steps) {
    const loop = asTable(step)['for'];
    if (loop === undefined) {
      action(step, variables);
      continue;
    }
    const { var: source, as = 'ITEM', split = /\s+/ } = asTable(loop);
    const listedItems =
      source === undefined ? undefined : fill(`{{.${String(source)}}}`, variables, context).split(split as string);
    for (const item of Array.isArray(loop) ? loop : (listedItems ?? [unknownFrom(JSON.stringify(loop))])) {
      action(step, define({ [String(as)]: item }, variables, run.call, context));
    }
  }
}

/** A name is looked up in the caller's own file, unless it starts with a colon. */
function startTask(step: unknown, { from }: Task, variables: Variables, run: Run, context: Context): void {
  const { task = step, vars } = asTable(step);
  const name = fill(String(task), variables, context);
  const values = define(asTable(vars), variables, run.call, context);
  const passed = Object.fromEntries(Object.keys(asTable(vars)).map((key) => [key, values.get(key)]));
  // A task that calls itself with ever new values ends in the limit on nesting.
  callTask(name[0] === ':' ? name.slice(1) : from.prefixes[0] + name, passed, run, context);
}
