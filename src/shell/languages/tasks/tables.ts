// Runners whose tasks are one table of names and commands, as grammars/programs.json describes them.
import path from 'node:path';
import { parseToml, parseYaml } from '../../../text/formats.ts';
import { isListed, listNames } from '../../../text/lists.ts';
import type { Context, ShellCall } from '../../context.ts';
import type { TaskTable } from '../../programs/schema.ts';
import { isKnown } from '../../values/holes.ts';
import { readOptions } from '../../values/options.ts';
import { mayBe } from '../../values/patterns.ts';
import type { Value } from '../../values/value.ts';
import { asList, asTable, asTexts, findTaskFiles, parseTaskFile, type Section, type TaskFile } from './files.ts';
import { exportText, inTask, runRecipe } from './recipes.ts';

/** Returns whether the words name a task. */
export function runTableTask(call: ShellCall, { verbs, files, tables }: TaskTable, context: Context): boolean {
  const { operands } = readOptions(call.words);
  const hasVerb = isListed(operands[0]?.text ?? '', verbs ?? 'run run-script');
  const [name, ...words] = hasVerb ? readOptions(operands.slice(1)).operands : operands;
  if (!name || (verbs !== undefined && !hasVerb)) {
    return false;
  }
  // Most such calls name a program and no task, so a file that is yet to come is not waited for.
  const quiet = { ...context, inStartupFile: true };
  return findTaskFiles(listNames(files), true, call, quiet).some((file) => {
    const parse = file.path.endsWith('.json') ? (text: string) => parseYaml(text)[0] : parseToml;
    const root = parseTaskFile(file, parse, call, context);
    const found = listNames(tables).map((keys) => keys.split('.').reduce((table, key) => asTable(table[key]), root));
    return follow(name.text, words, Object.assign({}, ...found), file, call, context);
  });
}

function follow(
  wanted: string,
  words: Value[],
  tasks: Section,
  file: TaskFile,
  call: ShellCall,
  context: Context,
): boolean {
  const names = (isKnown(wanted) ? [wanted] : Object.keys(tasks)).filter(
    (name) => Object.hasOwn(tasks, name) && mayBe(wanted, name),
  );
  for (const name of names) {
    const { cmd, shell, command, sequence, composite, cwd, env, ...rest } = asTable(tasks[name]);
    const folder = path.resolve(file.folder, asTexts(cwd)[0] ?? '.');
    inTask({ file: file.path, name, folder }, call, context, (inner) => {
      for (const [variable, value] of Object.entries(asTable(env))) {
        exportText(variable, String(value), call, inner);
      }
      const needs = ['deps', 'dependencies', 'depends-on'].flatMap((key) => asTexts(rest[key]));
      const own = cmd ?? shell ?? command;
      const steps = own === undefined ? asList(sequence ?? composite ?? tasks[name]) : [asTexts(own).join(' ')];
      for (const step of [...needs, ...steps]) {
        const [text = ''] = asTexts(asTable(step)['cmd'] ?? asTable(step)['shell'] ?? asTable(step)['ref'] ?? step);
        if (text === name || !follow(text.replace(/^@/, ''), [], tasks, file, call, inner)) {
          runRecipe(words.length > 0 ? `${text.trimEnd()} "$@"` : text, call, inner, words);
        }
      }
    });
  }
  return names.length > 0;
}
