// Reads a Taskfile and those that it includes into one list of tasks.
import path from 'node:path';
import { parseYaml } from '../../../text/formats.ts';
import type { Context, ShellCall } from '../../context.ts';
import { spend } from '../../limits.ts';
import { programReason } from '../../programs/reasons.ts';
import { isFolder } from '../../state/folders.ts';
import { judgeUnreadable } from '../../unreadable.ts';
import { unknown } from '../../values/value.ts';
import { asTable, asTexts, parseTaskFile, readOptionalFiles, type Section, type TaskFile } from './files.ts';

export const TASKFILES = ['', '.dist'].flatMap((dist) =>
  ['yml', 'yaml'].flatMap((ending) => [`Taskfile${dist}.${ending}`, `taskfile${dist}.${ending}`]),
);

/** One Taskfile as it was included. `layers` are its `vars` and those of the includes above it, outermost first. */
type Included = { file: TaskFile; table: Section; prefixes: string[]; folder: string; layers: Section[] };
export type Task = { names: string[]; table: Section; from: Included };

export function parseTaskfile(file: TaskFile, call: ShellCall, context: Context): Section {
  return parseTaskFile(file, (text) => parseYaml(text)[0], call, context);
}

/** `fill` renders the template in an include's path. */
export function listTasks(
  from: Included,
  fill: (text: string) => string,
  call: ShellCall,
  context: Context,
  above: string[] = [],
): Task[] {
  const tasks = Object.entries(asTable(from.table['tasks'])).map(([name, given]): Task => {
    spend(4);
    const table = typeof given === 'string' || Array.isArray(given) ? { cmds: given } : asTable(given);
    const own = [name, ...asTexts(table['aliases'])];
    const names = from.prefixes.flatMap((prefix) => [
      ...own.map((each) => prefix + each),
      ...(name === 'default' ? [prefix.slice(0, -1)] : []),
    ]);
    return { names, table, from };
  });
  for (const [namespace, given] of Object.entries(asTable(from.table['includes']))) {
    const include = typeof given === 'string' ? { taskfile: given } : asTable(given);
    const resolve = (key: string) =>
      path.resolve(
        from.file.folder,
        fill(String(include[key])).replace(/^~(?=\/)/, context.session.options.home ?? '~'),
      );
    const isRemote = /^(?:https?:|git@)/.test(String(include['taskfile']));
    if (isRemote && call.words.some(({ text }) => text.startsWith(`${namespace}:`))) {
      const content = unknown({ typed: '…', origin: 'downloaded' });
      judgeUnreadable(content, programReason('file', { file: 'Taskfile' }), call.place, context);
    }
    const target = resolve('taskfile');
    const candidates = isFolder(target, context) ? TASKFILES.map((name) => path.join(target, name)) : [target];
    const [file] = candidates.flatMap((name) => readOptionalFiles(name, call, context));
    if (file && !above.includes(file.path)) {
      const table = parseTaskfile(file, call, context);
      const names = include['flatten'] ? [''] : [namespace, ...asTexts(include['aliases'])].map((name) => `${name}:`);
      const included = {
        file,
        table,
        prefixes: from.prefixes.flatMap((prefix) => names.map((name) => prefix + name)).slice(0, 16),
        folder: include['dir'] === undefined ? from.folder : resolve('dir'),
        layers: [...from.layers, asTable(include['vars']), asTable(table['vars'])],
      };
      tasks.push(...listTasks(included, fill, call, context, [...above, from.file.path]));
    }
  }
  return tasks;
}
