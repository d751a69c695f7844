import path from 'node:path';
import { currentFolders } from '../state/folders.ts';
import { enter } from '../state/enter.ts';
import { hasOption, optionValues, readOptions } from '../values/options.ts';
import type { ShellCall, Context, Status } from '../context.ts';
import { spend } from '../limits.ts';
import { toCall } from '../call.ts';

import { isKnown } from '../values/holes.ts';
import { mayBe } from '../values/patterns.ts';
import { literal } from '../values/value.ts';
import type { Value } from '../values/value.ts';
import { lookUpProgram } from '../programs/catalog.ts';
import { asGuess, inChild, runInShell } from '../programs/child.ts';
import { runInterpreter } from './interpreters.ts';
import { locatePath, textOf } from '../programs/locate.ts';
import { printOutput } from '../programs/output.ts';
import { describe } from '../programs/scripts.ts';
import { noteHandled, runUnfamiliar } from '../programs/unfamiliar.ts';

const FOLDER_OPTIONS = ['--prefix', '-C', '--dir', '--cwd', '-w', '--workspace'];
const INSTALL = ['install', 'prepare', 'prepublish'];
const LIFECYCLES: Record<string, string[]> = {
  install: INSTALL,
  i: INSTALL,
  ci: INSTALL,
  t: ['test'],
  restart: ['restart', 'stop', 'start'],
  pack: ['pack', 'prepare'],
  publish: ['publish', 'prepublishOnly', 'pack', 'prepare'],
};

/** npm and its relatives run the scripts of the nearest package.json. */
export function runPackageManager(call: ShellCall, context: Context): Status {
  const { program, place } = call;
  const parsed = readOptions(call.words, [...FOLDER_OPTIONS, '--filter', '-c', '--call', '-p', '--package'], 2);
  const [verb = literal('install'), ...rest] = parsed.operands;
  const isRun = /^(?:run|run-script|rum|urn)$/.test(verb.text);
  const name = isRun ? rest.shift()?.text : verb.text;
  const addsPackages =
    LIFECYCLES[verb.text] === INSTALL && (rest.length > 0 || hasOption(parsed, ['--ignore-scripts']));
  inChild({ name: program }, context, (inner) => {
    for (const { text } of optionValues(parsed, FOLDER_OPTIONS)) {
      enter([text], inner);
    }
    for (const code of optionValues(parsed, ['-c', '--call'])) {
      runInShell(code, program, place, inner);
    }
    if (/^(?:exec|x|dlx)$/.test(verb.text) && rest.length > 0) {
      context.shell.runProgram(toCall(rest, place), inner);
    } else if (name !== undefined && !addsPackages) {
      const names = (!isRun && Object.hasOwn(LIFECYCLES, name) && LIFECYCLES[name]) || [name];
      const ran = currentFolders(inner).map((folder) => runScripts(folder, names, rest, call, inner));
      if (program === 'bun' && !ran.includes(true)) {
        runInterpreter(call, lookUpProgram(program)!.interpreter!, inner);
      } else if (program !== 'npm' && !ran.includes(true) && !/^(?:add|remove|info|why|list|install)$/.test(name)) {
        runUnfamiliar(call, inner);
      }
    }
  });
  noteHandled('', context);
  printOutput(call, context);
  return undefined;
}

function runScripts(folder: string, names: string[], words: Value[], call: ShellCall, context: Context): boolean {
  const file = path.join(folder, 'package.json');
  const texts = locatePath(file, context).flatMap((found) => textOf(found, context) ?? []);
  if (texts.length === 0) {
    return (
      isKnown(folder) &&
      path.dirname(folder) !== folder &&
      runScripts(path.dirname(folder), names, words, call, context)
    );
  }
  const isWanted = (script: string) =>
    names.some((name) => ['', 'pre', 'post'].some((stage) => mayBe(stage + name, script)));
  const all = texts.flatMap(readScripts);
  const scripts = all.filter(([script]) => isWanted(script));
  enter([folder], context);
  for (const [script, code] of scripts.filter(([found]) => !context.expanding.includes(file + found))) {
    const inner = { ...context, streams: {}, expanding: [...context.expanding, file + script] };
    asGuess(`A script in ${describe(file)} calls a guarded program.`, call.place, context, () => {
      runInShell(literal(words.length > 0 ? `${code} "$@"` : code), call.program, call.place, inner, words);
      const others = namedScripts(code, all);
      if (others.length > 0) {
        runScripts(folder, others, [], call, inner);
      }
    });
  }
  return scripts.length > 0;
}

/** Some tools run other scripts of the same package, by name or by the start of it. */
function namedScripts(code: string, scripts: Array<[string, string]>): string[] {
  const words = /\b(?:run-[sp]|npm-run-all|concurrently)\b/.test(code)
    ? code.replaceAll('npm:', '').split(/[\s"']+/)
    : [];
  spend((words.length * scripts.length) / 8);
  const isNamed = (name: string) =>
    words.some((word) => word === name || (word.endsWith('*') && name.startsWith(word.split('*', 1)[0]!)));
  return scripts.map(([name]) => name).filter(isNamed);
}

function readScripts(text: string): Array<[string, string]> {
  try {
    return Object.entries(JSON.parse(text).scripts).map(([name, code]) => [name, String(code)]);
  } catch {
    // The package manager refuses such a file too.
    return [];
  }
}
