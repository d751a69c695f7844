import { lazily } from '../../text/lazily.ts';
import { byEachName } from '../../text/lists.ts';
import { toCall } from '../call.ts';
import type { Context, Handler, ShellCall } from '../context.ts';
import { recordInvocation } from '../findings.ts';
import { runInterpreter } from '../languages/interpreters.ts';
import { runsTasks, runTasks } from '../languages/runners.ts';
import { runSed } from '../languages/sed.ts';
import { nested, spend } from '../limits.ts';
import { forEachChoice } from '../state/choices.ts';
import { FUNCTION, HASHED } from '../state/keys.ts';
import { visible } from '../state/variables.ts';
import { isKnown } from '../values/holes.ts';
import { isGuarded } from '../values/mentions.ts';
import { readOptions } from '../values/options.ts';
import { slice, textsOf } from '../values/value.ts';
import { lookUpProgram, type ProgramFacts, programOfPackage } from './catalog.ts';
import { runExecutable } from './executables.ts';
import { runFind } from './feeders/find.ts';
import { runParallel } from './feeders/parallel.ts';
import { runXargs } from './feeders/xargs.ts';
import { writeFiles } from './files/writers.ts';
import { runGitHooks } from './later/hooks.ts';
import { runCrontab, runParts, runServiceManager } from './later/schedulers.ts';
import { printOutput } from './output.ts';
import { checkExposure, printVariables } from './secrets/exposure.ts';
import { runShell } from './shells.ts';
import { readFilter } from './text/filters.ts';
import { recordGuarded } from './text/items.ts';
import { runUnfamiliar } from './unfamiliar.ts';
import { runUnknownProgram } from './unknown.ts';
import { runPackage } from './wrappers/payloads.ts';
import { runWrapper } from './wrappers/run.ts';

/** Follows a command that is no function or builtin. */
export function runProgram(call: ShellCall, context: Context): undefined {
  spend(1 + call.words.length / 4);
  nested(() => {
    if (context.dialect === 'zsh' && /^=./.test(call.name.text)) {
      runProgram(toCall([slice(call.name, 1), ...call.words], call.place), context);
    } else if (isKnown(call.program)) {
      const hashed = context.store.get(HASHED + call.name.text);
      forEachChoice(hashed, context, ({ items: [path] }) => {
        runNamed(path ? toCall([path, ...call.words], call.place) : call, context);
      });
    } else {
      runUnknownProgram(call, context);
    }
  });
}

function runNamed(call: ShellCall, context: Context): void {
  const { program } = call;
  const facts = lookUpProgram(program);
  const handler = findHandler(program);
  const isFamiliar = facts !== undefined || handler !== undefined || isGuarded(program) || runsTasks(program);
  const wasFollowed = runExecutable(call, isFamiliar, context);
  if (isGuarded(program)) {
    recordGuarded(call, context);
  } else if (!facts?.wrapper && !facts?.shell) {
    recordInvocation(call, context);
    // A script that was read shows for itself what it does with a key, and so does the command under `xargs`.
    if (!wasFollowed && handler !== runXargs) {
      checkExposure(call, context);
    }
  }
  if (runTasks(call, context)) {
    return;
  }
  if (handler) {
    handler(call, context);
  } else if (!wasFollowed || isFamiliar) {
    runByFacts(call, facts ?? {}, context);
  }
  if (program === 'git') {
    runGitHooks(call, context);
  }
  if (isFamiliar) {
    writeFiles(call, facts, context);
  }
}

function runByFacts(call: ShellCall, facts: ProgramFacts, context: Context): void {
  const { shell, wrapper, interpreter, reader, filter } = facts;
  if (shell) {
    runShell(call, shell, context);
  } else if (wrapper) {
    runWrapper(call, wrapper, context);
  } else if (interpreter && isGuardedModule(call)) {
    runPackage(call.words.slice(1), call.place, context);
  } else if (interpreter && !(filter && readFilter([call.program, ...textsOf(call.words)]))) {
    runInterpreter(call, interpreter, context);
  } else {
    // `$TIMEOUT 30 command` with an empty variable starts nothing.
    if (!reader && !filter && !isGuarded(call.program) && !/^\d+[smh]?$/.test(call.name.text)) {
      runUnfamiliar(call, context);
      runNotFoundHandler(call, context);
    }
    printOutput(call, context);
  }
}

function isGuardedModule({ words: [option, name] }: ShellCall): boolean {
  return option?.text === '-m' && isGuarded(programOfPackage(name?.text ?? ''));
}

const handlers = lazily(() =>
  byEachName<Handler>({
    'xargs gxargs': runXargs,
    parallel: runParallel,
    'find fd': runFind,
    'sed gsed': runSed,
    'run-parts': runParts,
    printenv: runPrintenv,
    'systemctl launchctl': runServiceManager,
    crontab: runCrontab,
  }),
);

export function findHandler(program: string): Handler | undefined {
  return handlers().get(program);
}

function runPrintenv(call: ShellCall, context: Context): undefined {
  const names = textsOf(readOptions(call.words).operands);
  if (!printVariables(call, names, context)) {
    printOutput(call, context);
  }
}

function runNotFoundHandler(call: ShellCall, context: Context): void {
  const name = context.dialect === 'zsh' ? 'command_not_found_handler' : 'command_not_found_handle';
  for (const { definition } of context.expanding.includes(name) ? [] : visible(FUNCTION + name, context)) {
    if (definition) {
      context.shell.inSubshell({ ...context, expanding: [...context.expanding, name] }, (inner) =>
        context.shell.callFunction(definition, { ...call, words: [call.name, ...call.words] }, inner),
      );
    }
  }
}
