import path from 'node:path';
import type { Context, ShellCall } from '../../context.ts';
import { nested } from '../../limits.ts';
import { listed } from '../../programs/catalog.ts';
import { inChild } from '../../programs/child.ts';
import { ABSENT } from '../../state/cells.ts';
import { fileKind } from '../../state/disk.ts';
import { enter } from '../../state/enter.ts';
import { currentFolders, resolvePaths } from '../../state/folders.ts';
import { expandGlob } from '../../state/globs.ts';
import { fileKey } from '../../state/keys.ts';
import { holeText, isKnown } from '../../values/holes.ts';
import { hasOption, optionValues, readOptions } from '../../values/options.ts';
import { findTaskFiles, readOptionalFiles, readTaskFiles } from '../tasks/files.ts';
import type { TaskFile } from '../tasks/files.ts';
import { exportText, fromEnvironment, inTask, oneText, outputOf, runRecipe } from '../tasks/recipes.ts';
import { assign, readAssignment } from './assignments.ts';
import { expandAll } from './expand.ts';
import { plain, splitWords } from './makefile.ts';
import type { Locals, Makefile } from './makefile.ts';
import { parseMakefile } from './parse.ts';
import { listJobs } from './targets.ts';

const FILES = '-f --file --makefile';
const VALUED = `${FILES} -C --directory -I --include-dir -o -W --eval -E`;
const DEFAULTS = { CC: 'cc', CXX: 'g++', AR: 'ar', RM: 'rm -f', SHELL: '/bin/sh' };
// A compiler's lists of headers, of which a build has one for each source file.
const GENERATED = /\.(?:d|Pl?o|cmd)$|\/(?:\w*depend|progress|flags)\.make$/;

export function runMake(call: ShellCall, context: Context): boolean {
  const parsed = readOptions(call.words, listed(VALUED), Infinity);
  if (hasOption(parsed, ['-v', '--version', '-h', '--help'])) {
    return true;
  }
  for (const { text } of optionValues(parsed, ['-C', '--directory'])) {
    enter([text], context);
  }
  // make hands its mode and the names of its overridden variables down to the makes that it starts.
  const [inheritedMode = '', inheritedNames = ''] = fromEnvironment('MAKEFLAGS', context)?.split(' -- ') ?? [];
  const isDry =
    inheritedMode === 'n' || hasOption(parsed, ['-n', '--dry-run', '--just-print', '--recon', '-q', '--question']);
  const operands = parsed.operands.map(({ text }) => text);
  const settings = operands.filter((text) => text.includes('='));
  // The number after `-j` is no goal.
  const isCount = (text: string) =>
    /^\d+$/.test(text) ||
    (!isKnown(text) && /^-[jl]$/.test(call.words[call.words.findIndex((word) => word.text === text) - 1]?.text ?? ''));
  const goals = operands.filter((text) => !text.includes('=') && !isCount(text));
  const named = optionValues(parsed, listed(FILES)).map(({ text }) => (text === '-' ? '/dev/stdin' : text));
  const files =
    named.length > 0
      ? named.flatMap((name) => readTaskFiles(name, call, context))
      : findTaskFiles(['GNUmakefile', 'makefile', 'Makefile'], false, call, context);
  const [folder] = currentFolders(context);

  inTask({ file: files[0]?.path ?? folder!, name: `${folder} ${operands.join(' ')}` }, call, context, (inner) => {
    const included: string[] = [];
    const makefile = createMakefile(
      optionValues(parsed, ['-I', '--include-dir']).map(({ text }) => text),
      included,
      call,
      inner,
    );
    const { variables, exported } = makefile;
    const builtIn = { ...DEFAULTS, MAKE: call.program, CURDIR: folder!, MAKECMDGOALS: goals.join(' ') };
    for (const [name, value] of Object.entries(builtIn).filter(
      ([each]) => !(each in DEFAULTS) || fromEnvironment(each, inner) === undefined,
    )) {
      variables.set(name, plain(value));
    }
    for (const name of splitWords(inheritedNames)) {
      variables.set(name, { ...plain(fromEnvironment(name, inner) ?? ''), isFixed: true });
    }
    for (const assignment of settings.flatMap((text) => readAssignment(text) ?? [])) {
      assign({ ...assignment, isExported: true, overrides: true }, true, makefile, variables);
    }
    const overridden = [...variables].filter(([, { isFixed }]) => isFixed).map(([name]) => name);
    optionValues(parsed, ['--eval', '-E']).forEach(({ text }) => parseMakefile(text, makefile));
    files.forEach((file) => readMakefile(file, makefile));

    if (isDry || overridden.length > 0) {
      exportText('MAKEFLAGS', `${isDry ? 'n' : ''} -- ${overridden.join(' ')}`, call, inner);
    }
    const exportsAll = makefile.exportsAll || makefile.rules.has('.EXPORT_ALL_VARIABLES');
    const exportVariables = (names: Iterable<string>, locals: Locals, into: Context) => {
      for (const name of [...names].filter(
        (each) => (exportsAll || exported.has(each)) && /^(?!MAKE|SHELL$)\w+$/.test(each),
      )) {
        exportText(name, oneText(expandAll(`$(${name})`, makefile, locals)), call, into);
      }
    };
    exportVariables(variables.keys(), new Map(), inner);
    const first =
      splitWords(oneText(expandAll('$(.DEFAULT_GOAL)', makefile, new Map())))[0] ?? makefile.firstTarget ?? '';
    // make first brings the files that it includes up to date.
    const wanted = [...(goals.length > 0 ? goals : [first]), ...included.filter((name) => makefile.rules.has(name))];
    for (const { recipe, own, locals } of listJobs(wanted, makefile)) {
      const lines = recipe.filter((line) => !isDry || /^[\s@-]*\+|\$[({](?:MAKE[)}]|shell)/.test(line));
      inChild({ name: call.program }, inner, (job) => {
        exportVariables(own.keys(), locals, job);
        for (const line of makefile.rules.has('.ONESHELL') ? [lines.join('\n')] : lines) {
          for (const text of expandAll(line, makefile, locals)) {
            runRecipe(text.replace(/(?<=^|[^\\]\n)[ \t@+-]+/g, ''), call, job);
          }
        }
      });
    }
  });
  return true;
}

function readMakefile({ path: file, text }: TaskFile, makefile: Makefile): void {
  const list = makefile.variables.get('MAKEFILE_LIST')?.values[0] ?? '';
  if (splitWords(list).filter((each) => each === file).length < 3) {
    makefile.variables.set('MAKEFILE_LIST', plain(`${list} ${file}`.trim()));
    nested(() => parseMakefile(text, makefile));
  }
}

function createMakefile(folders: string[], included: string[], call: ShellCall, context: Context): Makefile {
  const outputs = new Map<string, string>();
  const resolve = (name: string) => resolvePaths(name, context)[0]!;
  const listFiles = (pattern: string) => {
    const glob = resolve(pattern.replace(/[*?]/g, (typed) => holeText({ typed, origin: 'glob', plain: true })));
    const files = expandGlob(glob, context).filter(
      (file) => !isKnown(file) || context.store.get(fileKey(file)) !== ABSENT || fileKind(file) !== 'missing',
    );
    return /[*?]/.test(pattern)
      ? files.map((file) => (path.isAbsolute(pattern) ? file : path.relative(resolve('.'), file)))
      : files.map(() => pattern);
  };
  const makefile: Makefile = {
    variables: new Map(),
    exported: new Set(),
    exportsAll: false,
    rules: new Map(),
    patternRules: [],
    targetAssignments: [],
    outside: {
      environment: (name) => fromEnvironment(name, context),
      output: (command) => outputs.get(command) ?? outputs.set(command, outputOf(command, call, context)).get(command)!,
      listFiles,
      resolve,
      evaluate: (text) => parseMakefile(text, makefile),
      include(name) {
        included.push(name);
        const names = GENERATED.test(name)
          ? []
          : [name, ...folders.map((folder) => `${folder}/${name}`)].flatMap(listFiles);
        names.flatMap((each) => readOptionalFiles(each, call, context)).forEach((file) => readMakefile(file, makefile));
      },
    },
  };
  return makefile;
}
