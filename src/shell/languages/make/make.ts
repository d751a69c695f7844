import type { Context, ShellCall } from '../../context.ts';
import { isStrained } from '../../limits.ts';
import { currentFolders } from '../../state/folders.ts';
import { isKnown } from '../../values/holes.ts';
import { hasOption, optionTexts, readOptions } from '../../values/options.ts';
import { textsOf, type Value } from '../../values/value.ts';
import { enterFolders } from '../tasks/arguments.ts';
import { findTaskFiles, readTaskFiles } from '../tasks/files.ts';
import { exportText, fromEnvironment, inTask, oneText } from '../tasks/recipes.ts';
import { assign, readAssignment } from './assignments.ts';
import { expandAll } from './expand.ts';
import { createReachTest, exportVariables, runJob } from './jobs.ts';
import { createMakefile, readMakefile } from './load.ts';
import { type Makefile, NO_LOCALS, plain, splitWords } from './makefile.ts';
import { parseMakefile } from './parse.ts';
import { listJobs } from './targets.ts';

const FILES = '-f --file --makefile';
const VALUED = `${FILES} -C --directory -I --include-dir -o -W --eval -E [-O]`;
const RUNS_WHEN_DRY = /^[\s@-]*\+|\$[({](?:MAKE[)}]|shell)/;
const DEFAULTS = { CC: 'cc', CXX: 'g++', AR: 'ar', RM: 'rm -f', SHELL: '/bin/sh' };

export function runMake(call: ShellCall, context: Context): boolean {
  const parsed = readOptions(call.words, VALUED, Infinity);
  if (hasOption(parsed, '-v --version -h --help')) {
    return true;
  }
  enterFolders(parsed, '-C --directory', context);
  // make hands its mode and the names of its overridden variables down to the makes that it starts.
  const [inheritedMode = '', inheritedNames = ''] = fromEnvironment('MAKEFLAGS', context)?.split(' -- ') ?? [];
  const isDry = inheritedMode === 'n' || hasOption(parsed, '-n --dry-run --just-print --recon -q --question');
  const operands = textsOf(parsed.operands);
  const settings = operands.filter((text) => text.includes('='));
  // The number after `-j` is no goal.
  const counts = new Set(call.words.filter((_, index) => /^-[jl]$/.test(call.words[index - 1]?.text ?? '')));
  const isCount = (word: Value) => /^\d+$/.test(word.text) || (!isKnown(word.text) && counts.has(word));
  const goals = parsed.operands.filter((word) => !word.text.includes('=') && !isCount(word)).map(({ text }) => text);
  const named = optionTexts(parsed, FILES).map((text) => (text === '-' ? '/dev/stdin' : text));
  const files =
    named.length > 0
      ? named.flatMap((name) => readTaskFiles(name, call, context))
      : findTaskFiles(['GNUmakefile', 'makefile', 'Makefile'], false, call, context);
  const [folder] = currentFolders(context);

  inTask({ file: files[0]?.path ?? folder!, name: `${folder} ${operands.join(' ')}` }, call, context, (inner) => {
    const makefile = createMakefile(optionTexts(parsed, '-I --include-dir'), call, inner);
    const { variables } = makefile;
    const defaults = Object.entries(DEFAULTS).filter(([name]) => fromEnvironment(name, inner) === undefined);
    const builtIn = { MAKE: call.program, CURDIR: folder!, MAKECMDGOALS: goals.join(' ') };
    for (const [name, value] of [...defaults, ...Object.entries(builtIn)]) {
      variables.set(name, plain(value));
    }
    for (const name of splitWords(inheritedNames)) {
      variables.set(name, { ...plain(fromEnvironment(name, inner) ?? ''), isFixed: true });
    }
    for (const assignment of settings.flatMap((text) => readAssignment(text) ?? [])) {
      assign({ ...assignment, isExported: true, overrides: true }, true, makefile, variables);
    }
    const overridden = [...variables].filter(([, { isFixed }]) => isFixed).map(([name]) => name);
    optionTexts(parsed, '--eval -E').forEach((text) => parseMakefile(text, makefile));
    files.forEach((file) => readMakefile(file, makefile));

    if (isDry || overridden.length > 0) {
      exportText('MAKEFLAGS', `${isDry ? 'n' : ''} -- ${overridden.join(' ')}`, call, inner);
    }
    exportVariables(variables.keys(), NO_LOCALS, makefile, call, inner);
    runGoals(goals, isDry, makefile, call, inner);
  });
  return true;
}

function runGoals(goals: string[], isDry: boolean, makefile: Makefile, call: ShellCall, context: Context): void {
  const [stated] = splitWords(oneText(expandAll('$(.DEFAULT_GOAL)', makefile)));
  const wanted = goals.length > 0 ? goals : [stated ?? makefile.firstTarget ?? ''];
  // make first brings the files that it includes up to date.
  const remade = makefile.included.filter((name) => isKnown(name) && makefile.rules.has(name));
  const mayReach = createReachTest(makefile);
  for (const job of listJobs([...wanted, ...remade], makefile)) {
    if (!isStrained() || mayReach(job)) {
      const recipe = job.recipe.filter((line) => !isDry || RUNS_WHEN_DRY.test(line));
      runJob({ ...job, recipe }, makefile, call, context);
    }
  }
}
