// The tasks that mise finds: in its settings, from the working folder upwards, and as scripts in task folders.
import path from 'node:path';
import { parseToml } from '../../../text/formats.ts';
import { listNames } from '../../../text/lists.ts';
import type { Context, ShellCall } from '../../context.ts';
import { listFolder } from '../../state/disk.ts';
import { currentFolders, isFolder } from '../../state/folders.ts';
import { pathOfKey } from '../../state/keys.ts';
import { isKnown } from '../../values/holes.ts';
import { asTable, asTexts, listAbove, parseTaskFile, readOptionalFiles, type Section } from './files.ts';

/** `table` has the task's settings. Those of a script are in its comments, which are read once it is wanted. */
export type MiseTask = { name: string; root: string; file: string; table?: Section };
export type MiseConfig = { tasks: MiseTask[]; settings: Section[] };

const FILES =
  'mise.local.toml .mise.local.toml mise.toml .mise.toml mise/config.toml .mise/config.toml .config/mise.toml .config/mise/config.toml';
const FOLDERS = 'mise-tasks .mise-tasks mise/tasks .mise/tasks .config/mise/tasks';

/** Both lists have the nearest first, which is the one that counts. */
export function readMiseConfig(stages: string[], call: ShellCall, context: Context): MiseConfig {
  const config: MiseConfig = { tasks: [], settings: [] };
  const names = [...stages.flatMap((stage) => [`mise.${stage}.toml`, `.mise.${stage}.toml`]), ...listNames(FILES)];
  const readTables = (file: string) =>
    readOptionalFiles(file, call, context).map((found) => parseTaskFile(found, parseToml, call, context));
  const addTasks = (tasks: unknown, root: string, file: string, dir: unknown) => {
    for (const [name, given] of Object.entries(asTable(tasks))) {
      const table = typeof given === 'string' || Array.isArray(given) ? { run: given } : asTable(given);
      config.tasks.push({ name, root, file, table: { dir, ...table } });
    }
  };
  for (const root of listRoots(context)) {
    let includes = listNames(FOLDERS);
    for (const file of names.map((name) => path.join(root, name))) {
      for (const table of readTables(file)) {
        const { includes: own, dir } = asTable(table['task_config']);
        config.settings.push(table);
        addTasks(table['tasks'], root, file, dir);
        includes = own ? asTexts(own) : includes;
      }
    }
    for (const file of includes.map((name) => path.resolve(root, name))) {
      if (file.endsWith('.toml')) {
        addTasks(readTables(file)[0], root, file, undefined);
      } else {
        config.tasks.push(
          ...listScripts(file, context).map((script) => ({ name: nameOf(script, file), root, file: script })),
        );
      }
    }
  }
  return config;
}

function listRoots(context: Context): Set<string> {
  const folders = context.remote ? [] : currentFolders(context).filter(isKnown);
  return new Set([...folders, ...folders.flatMap(listAbove), context.session.options.home ?? '/']);
}

function listScripts(folder: string, context: Context, depth = 0): string[] {
  const written = depth === 0 ? context.store.fileKeys().map(pathOfKey) : [];
  const onDisk = listFolder(folder)
    .map((name) => path.join(folder, name))
    .flatMap((file) => (depth < 4 && isFolder(file, context) ? listScripts(file, context, depth + 1) : file));
  return [...new Set([...onDisk, ...written.filter((file) => file.startsWith(`${folder}/`) && /[^/*+]$/.test(file))])];
}

function nameOf(script: string, folder: string): string {
  return script
    .slice(folder.length + 1)
    .replace(/\/_default$/, '')
    .replaceAll('/', ':');
}

/** The settings in a script's `#MISE key=value` lines. */
export function readScriptSettings(file: string, call: ShellCall, context: Context): Section {
  const text = readOptionalFiles(file, call, context)[0]?.text ?? '';
  const lines = [...text.matchAll(/^(?:#|\/\/) ?(?:MISE|\[MISE\]|mise) +(\w+ ?=.*)/gm)].map((match) => match[1]!);
  return Object.assign(
    { file },
    ...lines.map((line) => parseTaskFile({ path: file, folder: '', text: line }, parseToml, call, context)),
  );
}
