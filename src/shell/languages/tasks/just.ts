import path from 'node:path';
import type { Context, ShellCall } from '../../context.ts';
import { enter } from '../../state/enter.ts';
import { currentFolders } from '../../state/folders.ts';
import { isKnown } from '../../values/holes.ts';
import { hasOption, optionTexts, readOptions } from '../../values/options.ts';
import { mayBe } from '../../values/patterns.ts';
import { literal, textsOf } from '../../values/value.ts';
import { readVariables } from './arguments.ts';
import { findTaskFiles, readOptionalFiles, readTaskFiles, type TaskFile } from './files.ts';
import { evaluateJust, type JustScope } from './just-expressions.ts';
import { type Justfile, readJustfile, type Recipe } from './justfile.ts';
import { exportText, fromEnvironment, inTask, loadDotenv, outputOf, runRecipe, unknownFrom } from './recipes.ts';

type Run = { call: ShellCall; file: TaskFile; justfile: Justfile; scope: JustScope; start: string; seen: Set<string> };

const JUSTFILES = ['justfile', 'Justfile', '.justfile', 'JUSTFILE'];
const VALUED = '-f --justfile -d --working-directory --shell --shell-arg --dotenv-filename -E --dotenv-path --color';
const IDLE =
  '-l --list --summary -n --dry-run -s --show --dump --fmt -V --version -h --help --init --variables --groups';

export function runJust(call: ShellCall, context: Context): boolean {
  // `--set NAME VALUE` is the same as `NAME=VALUE`.
  const texts = textsOf(call.words);
  const settings = texts.flatMap((text, index) => (text === '--set' ? `${texts[index + 1]}=${texts[index + 2]}` : []));
  const parsed = readOptions(
    call.words.filter((_, index) => !texts.slice(Math.max(0, index - 2), index + 1).includes('--set')),
    VALUED,
  );
  if (hasOption(parsed, IDLE)) {
    return true;
  }
  const words = textsOf(parsed.operands);
  while (/^[\w-]+=/.test(words[0] ?? '')) {
    settings.push(words.shift()!);
  }
  const [start] = currentFolders(context);
  if (words[0]?.includes('/')) {
    enter([words[0].replace(/[^/]*$/, '')], context);
    words.splice(0, 1, ...(words[0].match(/[^/]+$/) ?? []));
  }
  const named = optionTexts(parsed, '-f --justfile').at(-1);
  const folder = optionTexts(parsed, '-d --working-directory').at(-1);
  for (const file of named ? readTaskFiles(named, call, context) : findTaskFiles(JUSTFILES, true, call, context)) {
    const given = new Map(readVariables(settings));
    runJustfile({ ...file, folder: folder ?? file.folder }, words, given, start!, call, context);
  }
  return true;
}

function runJustfile(
  file: TaskFile,
  words: string[],
  values: Map<string, string>,
  start: string,
  call: ShellCall,
  outer: Context,
): void {
  inTask({ file: file.path, name: words.join(' '), folder: file.folder }, call, outer, (context) => {
    const justfile = readJustfile(file, call, context);
    const { variables, settings } = justfile;
    const scope: JustScope = {
      variable(name) {
        if (!values.has(name)) {
          // It is unknown while it is evaluated, since it may refer to itself.
          values.set(name, unknownFrom());
          if (variables.has(name)) {
            values.set(name, evaluateJust(variables.get(name)!.expression, scope).join(''));
          }
        }
        return values.get(name)!;
      },
      environment: (name) => fromEnvironment(name, context),
      output: (command) => outputOf(command, call, context),
      folders: {
        justfile_directory: file.folder,
        source_directory: file.folder,
        invocation_directory: start,
        just_executable: 'just',
      },
    };
    const setting = (name: string) => (settings.has(name) ? evaluateJust(settings.get(name)!, scope)[0] : undefined);
    if ([...settings].some(([name, value]) => name.startsWith('dotenv') && value !== 'false')) {
      loadDotenv(setting('dotenv-path') ?? setting('dotenv-filename') ?? '.env', call, context);
    }
    enter([setting('working-directory') ?? '.'], context);
    // Every assignment is evaluated, used or not.
    for (const [name, { isExported }] of variables) {
      const value = scope.variable(name);
      if (isExported || settings.get('export') === 'true') {
        exportText(name, value, call, context);
      }
    }
    runGoals(words, { call, file, justfile, scope, start, seen: new Set() }, context);
  });
}

/** Each recipe takes as many of the following words as it has parameters. */
function runGoals(words: string[], run: Run, context: Context): void {
  const { recipes, aliases, modules } = run.justfile;
  const rest = words.length > 0 ? [...words] : [findDefault([...recipes.values()])];
  while (rest.length > 0) {
    const word = rest.shift()!;
    const [name = '', ...inner] = (aliases.get(word) ?? word).split('::');
    if (modules.has(name)) {
      runModule(modules.get(name) ?? name, [...inner, ...rest], run, context);
      return;
    }
    const named = recipes.get(name);
    if (named) {
      const count = named.parameters.some(({ isList }) => isList) ? rest.length : named.parameters.length;
      follow(named, rest.splice(0, count), run, context);
    } else if (!isKnown(name)) {
      for (const recipe of [...recipes.values()].filter((each) => mayBe(name, each.name))) {
        const given = recipe.parameters.map(() => unknownFrom(...rest));
        follow(recipe, given, run, context);
      }
    }
  }
}

function findDefault(recipes: readonly Recipe[]): string {
  return (recipes.find(({ attributes }) => /\bdefault\b/.test(attributes)) ?? recipes[0])?.name ?? '';
}

function runModule(place: string, words: string[], { call, file, start }: Run, context: Context): void {
  const names = [place, `${place}.just`, `${place}/mod.just`, ...JUSTFILES.map((each) => `${place}/${each}`)];
  const [found] = names.flatMap((each) =>
    readOptionalFiles(path.resolve(path.dirname(file.path), each), call, context),
  );
  if (found) {
    runJustfile(found, words, new Map(), start, call, context);
  }
}

function follow(
  { name, parameters, needs, attributes, lines }: Recipe,
  words: string[],
  run: Run,
  outer: Context,
): void {
  const { call, justfile } = run;
  const key = JSON.stringify([name, words]);
  if (run.seen.has(key)) {
    return;
  }
  run.seen.add(key);
  const folder = attributes.includes('no-cd') ? run.start : /working-directory[(:] ?["']([^"']*)/.exec(attributes)?.[1];
  const values = new Map<string, string>();
  const scope = { ...run.scope, variable: (each: string) => values.get(each) ?? run.scope.variable(each) };
  for (const [index, { name: own, fallback, isList }] of parameters.entries()) {
    const given = words.slice(index, isList ? undefined : index + 1);
    values.set(own, (given.length > 0 ? given : evaluateJust(fallback ?? '', scope)).join(' '));
  }
  for (const need of needs) {
    const [, other = need, given = ''] = /^\(\s*([\w:-]+)(.*)\)$/.exec(need) ?? [];
    runGoals([other, ...evaluateJust(given, scope)], run, outer);
  }
  inTask({ file: run.file.path, name: key, folder }, call, outer, (context) => {
    const exportsAll = justfile.settings.get('export') === 'true';
    for (const parameter of parameters.filter(({ isExported }) => isExported || exportsAll)) {
      exportText(parameter.name, values.get(parameter.name)!, call, context);
    }
    const isScript = lines[0]?.startsWith('#!') || /\bscript\b/.test(attributes);
    for (const line of isScript ? [lines.join('\n')] : lines.map((each) => each.replace(/^[@-]{1,2}/, ''))) {
      const text = line.replace(/\{\{\{\{|\{\{(.*?)\}\}/g, (_, expression?: string) =>
        expression ? evaluateJust(expression, scope).join('') : '{{',
      );
      runRecipe(text, call, context, words.map(literal));
    }
  });
}
