// Task, of taskfile.dev.
import path from 'node:path';
import type { Context, ShellCall } from '../../context.ts';
import { spend } from '../../limits.ts';
import { listed } from '../../programs/catalog.ts';
import { enter } from '../../state/enter.ts';
import { currentFolders, isFolder, resolvePaths } from '../../state/folders.ts';
import { hasOption, optionValues, readOptions } from '../../values/options.ts';
import { escapeRegExp, mayBe } from '../../values/patterns.ts';
import { asList, asTable, asTexts, findTaskFiles, readTaskFiles } from './files.ts';
import type { Section } from './files.ts';
import {
  exportText,
  fromEnvironment,
  inTask,
  loadDotenv,
  oneText,
  outputOf,
  quoteText,
  runRecipe,
  unknownFrom,
} from './recipes.ts';
import { listTasks, parseTaskfile, TASKFILES } from './taskfile.ts';
import type { Task } from './taskfile.ts';
import { render } from './templates.ts';

type Variables = ReadonlyMap<string, string>;
type Run = { call: ShellCall; tasks: Task[]; root: Section; given: Section; isDry: boolean; seen: Set<string> };

const VALUED = '-d --dir -t --taskfile -C --concurrency -o --output -I --interval --sort --timeout';
const IDLE = '-l --list -a --list-all --summary --version -h --help -i --init --completion';

export function runTask(call: ShellCall, context: Context): boolean {
  const dashes = call.words.findIndex(({ text }) => text === '--');
  const parsed = readOptions(dashes === -1 ? call.words : call.words.slice(0, dashes), listed(VALUED), Infinity);
  if (hasOption(parsed, listed(IDLE))) {
    return true;
  }
  const [start] = currentFolders(context);
  const named = optionValues(parsed, ['-t', '--taskfile']).at(-1)?.text;
  const isFile = named !== undefined && !isFolder(resolvePaths(named, context)[0]!, context);
  const folder = hasOption(parsed, ['-g', '--global'])
    ? context.session.options.home
    : optionValues(parsed, ['-d', '--dir']).at(-1)?.text;
  const chosen = isFile ? folder : (named ?? folder);
  if (chosen !== undefined) {
    enter([chosen], context);
  }
  const operands = parsed.operands.map(({ text }) => text);
  const given = Object.fromEntries(
    operands.filter((text) => text.includes('=')).map((text) => text.split(/=(.*)/s, 2)),
  );
  const goals = operands.filter((text) => !text.includes('='));
  const files = isFile ? readTaskFiles(named, call, context) : findTaskFiles(TASKFILES, true, call, context);
  for (const file of files) {
    inTask({ file: file.path, name: operands.join(' '), folder: file.folder }, call, context, (inner) => {
      const root = parseTaskfile(file, call, inner);
      const rest =
        dashes === -1 ? [] : call.words.slice(dashes + 1).map(({ text, splits }) => (splits ? text : quoteText(text)));
      const special = {
        CLI_ARGS: rest.join(' '),
        ROOT_DIR: file.folder,
        TASKFILE_DIR: file.folder,
        USER_WORKING_DIR: start!,
        TASK_EXE: 'task',
      };
      const run: Run = {
        call,
        tasks: [],
        root,
        given,
        isDry: hasOption(parsed, ['-n', '--dry', '--status']),
        seen: new Set(),
      };
      for (const name of asTexts(root['dotenv'])) {
        loadDotenv(
          fill(
            name,
            new Map(
              Object.entries({ ...asTable(root['vars']), ...special, ...given }).map(([key, value]) => [
                key,
                String(value),
              ]),
            ),
            inner,
          ),
          call,
          inner,
        );
      }
      const variables = [root['env'], given, { ...asTable(root['vars']), ...given }].reduce<Variables>(
        (outer, layer) => define(asTable(layer), outer, run, inner),
        new Map(Object.entries(special)),
      );
      const from = { file, table: root, prefixes: [''], folder: file.folder, layers: [] };
      run.tasks = listTasks(from, (text) => fill(text, variables, inner), call, inner);
      for (const goal of goals.length > 0 ? goals : ['default']) {
        callTask(goal, {}, variables, run, inner);
      }
    });
  }
  return files.length > 0;
}

function lookUp(variables: Variables, context: Context) {
  return (token: string) =>
    /^\.\w+$/.test(token)
      ? (variables.get(token.slice(1)) ?? fromEnvironment(token.slice(1), context) ?? '')
      : variables.get(token.slice(1));
}

function fill(text: string, variables: Variables, context: Context): string {
  return oneText(render(text, lookUp(variables, context)));
}

/** Adds a `vars` or `env` table, whose entries may use the earlier ones or the output of a command. */
function define(table: Section, outer: Variables, { call }: Run, context: Context): Variables {
  const variables = new Map(outer);
  spend(outer.size / 4);
  for (const [name, value] of Object.entries(table)) {
    const { sh, ref } = asTable(value);
    const text =
      typeof value === 'object'
        ? ref
          ? `{{${String(ref)}}}`
          : asTexts(value).join(' ') || unknownFrom(JSON.stringify(value))
        : String(value);
    variables.set(
      name,
      sh === undefined ? fill(text, variables, context) : outputOf(fill(String(sh), variables, context), call, context),
    );
  }
  return variables;
}

function callTask(name: string, passed: Section, globals: Variables, run: Run, context: Context): void {
  const key = JSON.stringify([name, passed]);
  spend(run.tasks.length / 4);
  const matchOf = (own: string) => new RegExp(`^${escapeRegExp(own).replaceAll('\\*', '(.*)')}$`).exec(name);
  const exact = run.tasks.filter(({ names }) => names.some((own) => mayBe(name, own)));
  const tasks =
    exact.length > 0 ? exact : run.tasks.filter(({ names }) => names[0]!.includes('*') && matchOf(names[0]!));
  for (const task of run.seen.has(key) ? [] : tasks) {
    run.seen.add(key);
    const { table, from, names } = task;
    const matches = names[0]!.includes('*') ? (matchOf(names[0]!)?.slice(1) ?? []) : [];
    const special = { TASK: names[0], TASKFILE_DIR: from.file.folder, MATCH: matches.join(' ') };
    inTask({ file: from.file.path, name: key, folder: from.folder }, run.call, context, (inner) => {
      const layers = [
        special,
        ...from.layers,
        ...(from.layers.length > 0 ? [run.given] : []),
        passed,
        asTable(table['vars']),
      ];
      const variables = layers.reduce<Variables>((outer, layer) => define(layer, outer, run, inner), globals);
      if (table['dir'] !== undefined) {
        enter([path.resolve(from.folder, fill(String(table['dir']), variables, inner))], inner);
      }
      const steps = (keys: string[]) => keys.flatMap((each) => asList(table[each]));
      const start = (step: unknown, own: Variables) => startTask(step, task, own, globals, run, context);
      forEachStep(steps(['deps']), variables, run, inner, start);
      setEnvironment(task, variables, run, inner);
      forEachStep(
        steps(['if', 'preconditions', 'status', ...(run.isDry ? [] : ['cmd', 'cmds'])]),
        variables,
        run,
        inner,
        (step, own) => {
          const { defer = step } = asTable(step);
          const { cmd, sh, task: called } = asTable(defer);
          if (called === undefined) {
            for (const text of asTexts(cmd ?? sh ?? defer).flatMap((each) =>
              render(
                each.replace(/\bindex \.MATCH (\d)/g, (_, at) => `"${matches[at]}"`),
                lookUp(own, inner),
              ),
            )) {
              runRecipe(text, run.call, inner);
            }
          } else {
            start(defer, own);
          }
        },
      );
    });
  }
}

// Task leaves a variable as it is when the environment already has it.
function setEnvironment({ table, from }: Task, variables: Variables, run: Run, context: Context): void {
  const own = { ...asTable(run.root['env']), ...asTable(from.table['env']), ...asTable(table['env']) };
  const values = define(own, variables, run, context);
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
    const { var: source, as = 'ITEM', split = /\s+/ } = asTable(loop);
    const listedItems =
      source === undefined ? undefined : fill(`{{.${String(source)}}}`, variables, context).split(split as string);
    const items = Array.isArray(loop) ? loop : (listedItems ?? [unknownFrom(JSON.stringify(loop ?? ''))]);
    for (const item of loop === undefined ? [undefined] : items) {
      action(step, item === undefined ? variables : define({ [String(as)]: item }, variables, run, context));
    }
  }
}

/** A name is looked up in the caller's own file, unless it starts with a colon. */
function startTask(
  step: unknown,
  { from }: Task,
  variables: Variables,
  globals: Variables,
  run: Run,
  context: Context,
): void {
  const { task = step, vars } = asTable(step);
  const name = fill(String(task), variables, context);
  const values = define(asTable(vars), variables, run, context);
  const passed = Object.fromEntries(Object.keys(asTable(vars)).map((key) => [key, values.get(key)]));
  // A task that calls itself with ever new values ends in the limit on nesting.
  callTask(name[0] === ':' ? name.slice(1) : from.prefixes[0] + name, passed, globals, run, context);
}
