import path from 'node:path';
import { matchesGlob } from '../../../text/glob.ts';
import { groupBy } from '../../../text/group.ts';
import type { Context, ShellCall } from '../../context.ts';
import { spend } from '../../limits.ts';
import { inChild } from '../../programs/child.ts';
import { enter } from '../../state/enter.ts';
import { currentFolders } from '../../state/folders.ts';
import { isKnown } from '../../values/holes.ts';
import { hasOption, optionTexts, readOptions } from '../../values/options.ts';
import { mayBe } from '../../values/patterns.ts';
import { literal, textsOf, type Value } from '../../values/value.ts';
import { enterFolders } from './arguments.ts';
import { asList, asTable, asTexts, readTaskFiles, type Section } from './files.ts';
import { type MiseConfig, type MiseTask, readMiseConfig, readScriptSettings } from './mise-config.ts';
import { exportText, fromEnvironment, inTask, oneText, runRecipe } from './recipes.ts';
import { render } from './templates.ts';

type Run = MiseConfig & { byName: Map<string, MiseTask[]>; call: ShellCall; start: string; seen: Set<string> };

const VALUED = '-C --cd -E --env -j --jobs -o --output -s --shell -t --tool --timeout';
const OWN_COMMANDS =
  /^(?:activate|cache|config|current|doctor|env|exec|fmt|generate|help|i|install|latest|link|ls(?:-remote)?|list|outdated|plugins?|prune|reshim|self-update|set|settings|shell|tasks?|trust|u|uninstall|unset|up|upgrade|use|version|where|which|x)$/;

/** `mise run TASK`, or just `mise TASK`. */
export function runMise(call: ShellCall, context: Context): boolean {
  const leading = readOptions(call.words, VALUED);
  const [first, second] = textsOf(leading.operands);
  const verb = /^(?:tasks? )?(?:run|r|watch|w)\b(?![:-])/.exec(`${first} ${second}`)?.[0];
  const rest = readOptions(leading.operands.slice(verb?.split(' ').length ?? 0), VALUED);
  const parsed = { options: [...leading.options, ...rest.options], operands: rest.operands };
  const isTask = verb !== undefined || !OWN_COMMANDS.test(parsed.operands[0]?.text ?? 'help');
  if (!isTask || hasOption(parsed, '-n --dry-run -h --help')) {
    return isTask;
  }
  enterFolders(parsed, '-C --cd', context);
  const stages = optionTexts(parsed, '-E --env').concat(fromEnvironment('MISE_ENV', context) ?? []);
  const config = readMiseConfig(stages, call, context);
  const run = {
    ...config,
    byName: groupBy(config.tasks, ({ name }) => withoutEnding(name)),
    call,
    start: currentFolders(context)[0]!,
    seen: new Set<string>(),
  };
  if (run.tasks.length === 0) {
    readTaskFiles('mise.toml', call, context);
  }
  const goals: Value[][] = [[]];
  for (const word of parsed.operands) {
    if (word.text === ':::') {
      goals.push([]);
    } else if (word.text !== '--') {
      goals.at(-1)!.push(word);
    }
  }
  for (const [name, ...words] of goals) {
    callTask(name?.text ?? 'default', words, run, context);
  }
  return true;
}

function callTask(pattern: string, words: Value[], run: Run, context: Context): void {
  const fits = (name: string) => mayBe(pattern, name) || matchesGlob(name, pattern);
  const settingsOf = (task: MiseTask) => (task.table ??= readScriptSettings(task.file, run.call, context));
  const candidates = isKnown(pattern) && !/[*?]/.test(pattern) ? listNamesakes(pattern, run) : run.tasks;
  const named = candidates.filter(({ name }) => fits(name) || fits(withoutEnding(name)));
  spend(named.length > 0 ? candidates.length : run.tasks.length);
  const isAlias = (task: MiseTask) => asTexts(settingsOf(task)['alias']).some(fits);
  for (const task of named.length > 0 ? named : run.tasks.filter(isAlias)) {
    const key = JSON.stringify([task.name, textsOf(words)]);
    if (!run.seen.has(key)) {
      run.seen.add(key);
      inTask({ file: task.file, name: key, folder: task.root }, run.call, context, (inner) =>
        follow(task, settingsOf(task), words, run, inner),
      );
    }
  }
}

function listNamesakes(name: string, { byName }: Run): MiseTask[] {
  return [...new Set([name, withoutEnding(name)])].flatMap((each) => byName.get(each) ?? []);
}

/** A script's task may be named without the file's ending. */
function withoutEnding(name: string): string {
  return name.replace(/\.\w+$/, '');
}

function follow({ root }: MiseTask, table: Section, words: Value[], run: Run, context: Context): void {
  const { call } = run;
  const merged = (key: string): Section =>
    Object.assign({}, ...run.settings.toReversed().map((each) => asTable(each[key])), asTable(table[key]));
  const lookUp = (token: string): string | undefined => {
    const [kind, name = ''] = token.split('.');
    if (kind === 'env') {
      return fromEnvironment(name, context);
    }
    if (kind === 'vars') {
      const [own] = asTexts(merged('vars')[name]);
      // One that refers to another could go round in circles.
      return own && !own.includes('vars.') ? fill(own) : undefined;
    }
    return new Map([
      ['config_root', root],
      ['cwd', run.start],
    ]).get(token);
  };
  const fill = (text: string) => oneText(render(text, lookUp));
  const start = (step: unknown) => {
    const { task = step, tasks, args } = asTable(step);
    for (const line of tasks ? asTexts(tasks) : [asTexts(task).join(' ')]) {
      const [name, ...rest] = [...fill(line).trim().split(/\s+/), ...asTexts(args)].filter(
        (word) => !/^[A-Z_]+=/.test(word),
      );
      callTask(name ?? '', rest.map(literal), run, context);
    }
  };

  const variables = merged('env');
  exportText('MISE_PROJECT_ROOT', root, call, context);
  exportText('MISE_CONFIG_ROOT', root, call, context);
  for (const [name, value] of Object.entries(variables)) {
    for (const text of asTexts(asTable(value)['value'] ?? value)) {
      exportText(name, fill(text), call, context);
    }
  }
  [...asList(table['depends']), ...asList(table['depends_post'])].forEach(start);
  // Under `_`, variables come from files and scripts.
  const { file: dotenv, source } = asTable(variables['_']);
  inChild({ name: call.program, where: dotenv || source ? 'identity' : undefined }, context, (inner) => {
    enter([path.resolve(root, fill(asTexts(table['dir'])[0] ?? '.'))], inner);
    for (const file of asTexts(table['file'])) {
      inner.shell.runProgram([literal(path.resolve(root, fill(file))), ...words], call.place, inner);
    }
    const steps = asList(table['run']);
    for (const [index, step] of steps.entries()) {
      if (typeof step === 'string') {
        // Arguments go after the last command, unless the task says where it wants them.
        const takesWords =
          index === steps.length - 1 &&
          words.length > 0 &&
          !table['usage'] &&
          !/\b(?:arg|option|flag)\(|^#!/.test(step);
        for (const text of render(step, lookUp)) {
          runRecipe(takesWords ? `${text.trimEnd()} "$@"` : text, call, inner, words);
        }
      } else {
        start(step);
      }
    }
  });
}
