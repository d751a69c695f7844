import type { Context, ShellCall } from '../context.ts';
import { lookUpProgram } from '../programs/catalog.ts';
import { inChild } from '../programs/child.ts';
import { noteUnseenWrites } from '../programs/files/made.ts';
import { printOutput } from '../programs/output.ts';
import { literal } from '../values/value.ts';
import { runMake } from './make/make.ts';
import { runPackageManager } from './packages/managers.ts';
import { runMonorepoTool } from './packages/monorepos.ts';
import { runJust } from './tasks/just.ts';
import { runMise } from './tasks/mise.ts';
import { runTableTask } from './tasks/tables.ts';
import { runTask } from './tasks/task.ts';

/** Returns whether the call was one that runs tasks. Many of these programs do other things too. */
type Runner = (call: ShellCall, context: Context) => boolean;

const RUNNERS: Record<string, Runner> = {
  make: runMake,
  gmake: runMake,
  just: runJust,
  task: runTask,
  'go-task': runTask,
  mise: runMise,
  npm: runPackageManager,
  pnpm: runPackageManager,
  yarn: runPackageManager,
  bun: runPackageManager,
  node: runNodeTask,
  turbo: runMonorepoTool,
  lerna: runMonorepoTool,
  nx: runMonorepoTool,
};

/** Follows the tasks that a program such as make runs, and returns whether it is such a call. */
export function runTasks(call: ShellCall, context: Context): boolean {
  const isInterpreter = call.program === 'node' && call.words[0]?.text !== '--run';
  const runner = runsTasks(call.program) && !isInterpreter ? RUNNERS[call.program] : undefined;
  const table = lookUpProgram(call.program)?.tasks;
  let ran = false;
  if (runner || table) {
    inChild({ name: call.program }, context, (inner) => {
      ran = runner?.(call, inner) || (table !== undefined && runTableTask(call, table, inner));
    });
  }
  if (ran) {
    noteUnseenWrites(context);
    printOutput(call, context);
  }
  return ran;
}

export function runsTasks(program: string): boolean {
  return Object.hasOwn(RUNNERS, program);
}

/** `node --run NAME`. */
function runNodeTask(call: ShellCall, context: Context): boolean {
  return runPackageManager({ ...call, words: [literal('run'), ...call.words.slice(1)] }, context);
}
