import type { Context, ShellCall } from '../../context.ts';
import { isStrained } from '../../limits.ts';
import { listed } from '../../programs/catalog.ts';
import { enter } from '../../state/enter.ts';
import { currentFolders } from '../../state/folders.ts';
import { isKnown } from '../../values/holes.ts';
import { hasOption, optionValues, readOptions } from '../../values/options.ts';
import { findTaskFiles, readTaskFiles } from '../tasks/files.ts';
import { exportText, fromEnvironment, inTask, oneText } from '../tasks/recipes.ts';
import { assign, readAssignment } from './assignments.ts';
import { expandAll } from './expand.ts';
import { createMakefile, readMakefile } from './load.ts';
import { plain, splitWords } from './makefile.ts';
import { parseMakefile } from './parse.ts';
import { createReachTest, exportVariables, runJob } from './jobs.ts';
import { listJobs } from './targets.ts';

const FILES = '-f --file --makefile';
const VALUED = `${FILES} -C --directory -I --include-dir -o -W --eval -E`;
const RUNS_WHEN_DRY = /^[\s@-]*\+|\$[({](?:MAKE[)}]|shell)/;
const DEFAULTS = { CC: 'cc', CXX: 'g++', AR: 'ar', RM: 'rm -f', SHELL: '/bin/sh' };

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
    const { variables } = makefile;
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
    exportVariables(variables.keys(), new Map(), makefile, call, inner);
    const first =
      splitWords(oneText(expandAll('$(.DEFAULT_GOAL)', makefile, new Map())))[0] ?? makefile.firstTarget ?? '';
    // make first brings the files that it includes up to date.
    const wanted = [
      ...(goals.length > 0 ? goals : [first]),
      ...included.filter((name) => isKnown(name) && makefile.rules.has(name)),
    ];
    const mayReach = createReachTest(makefile);
    for (const job of listJobs(wanted, makefile)) {
      const lines = job.recipe.filter((line) => !isDry || RUNS_WHEN_DRY.test(line));
      if (!isStrained() || mayReach(job)) {
        runJob({ ...job, recipe: lines }, makefile, call, inner);
      }
    }
  });
  return true;
}
