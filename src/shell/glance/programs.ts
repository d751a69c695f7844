// The programs that a glance can follow: those that run no code, and `find` and `xargs` when they start one of those.
import { isListed } from '../../text/lists.ts';
import { findBuiltin } from '../builtins/index.ts';
import type { PlainCall } from '../context.ts';
import { runsTasks } from '../languages/runners.ts';
import { onlyEdits } from '../languages/sed.ts';
import { onlyComputes } from '../languages/source/search.ts';
import { lookUpProgram, type ProgramFacts } from '../programs/catalog.ts';
import { readFind } from '../programs/feeders/find.ts';
import { readXargs } from '../programs/feeders/xargs.ts';
import { copiesFiles, listScriptFiles, listWritten } from '../programs/files/writers.ts';
import { startsHooks } from '../programs/later/hooks.ts';
import { findOwnProgram } from '../programs/locate.ts';
import { findHandler } from '../programs/program.ts';
import { listPaths } from '../programs/text/listings.ts';
import { handsOnNothing } from '../programs/unfamiliar.ts';
import { runsNothing } from '../programs/wrappers/arguments.ts';
import { resolvePath } from '../state/folders.ts';
import { findInheritedAlias } from '../state/inherited.ts';
import { holeText, isKnown } from '../values/holes.ts';
import { isGuarded } from '../values/mentions.ts';
import { readOptions } from '../values/options.ts';
import { literal, toWord, type Value } from '../values/value.ts';
import type { Walk } from './types.ts';

/** Notes a call, and returns whether it is plain. */
export function followCall(call: PlainCall, hasInput: boolean, walk: Walk): boolean {
  noteCall(call, walk);
  if (call.program === 'find') {
    return readFind(call, (name) => resolve(name, walk)).every((words) => feed(words, 'find', walk));
  }
  if (call.program === 'xargs') {
    return followXargs(call, walk);
  }
  const facts = lookUpProgram(call.program);
  return facts ? followKnown(call, facts, walk) : !hasInput && isUnknownTool(call, walk);
}

/** Whether a program has a plain name, and is none that is always followed. */
export function isPlainProgram(program: string): boolean {
  return /^[a-z][a-z\d_-]*$/.test(program) && !isGuarded(program) && !runsTasks(program) && !copiesFiles(program);
}

export function noteCall({ program, words }: PlainCall, walk: Walk, via: readonly string[] = []): void {
  walk.calls.push({ program, words });
  const spelled = words.map(toWord);
  for (const cwd of walk.folders) {
    walk.invocations.push({ program, arguments: spelled, cwd, via });
  }
}

function followKnown(call: PlainCall, facts: ProgramFacts, walk: Walk): boolean {
  const { program, words } = call;
  const { wrapper, interpreter } = facts;
  walk.written.push(...listWritten(call, facts));
  if (facts.tasks || listScriptFiles(call).length > 0) {
    return false;
  }
  if (wrapper) {
    return runsNothing(words, wrapper) && !(program === 'git' && startsHooks(words));
  }
  if (interpreter) {
    const { valued = '' } = interpreter;
    const { options, operands } = readOptions(words, valued);
    const code =
      interpreter.inline && options.every(({ name }) => isListed(name, valued)) ? (operands[0]?.text ?? '-') : '-';
    return code !== '-' && isKnown(code) && onlyComputes(code, interpreter);
  }
  if (program === 'sed') {
    return onlyEdits(words);
  }
  // `printf -v` sets a variable, and `test -v` may expand one.
  return facts.reader === true && !(findBuiltin(program, 'bash') && words.some(({ text }) => /^-(?!-).*v/s.test(text)));
}

// The user's own script or alias of this name would be read.
function isUnknownTool({ program, words }: PlainCall, { options }: Walk): boolean {
  return (
    !findBuiltin(program, options.shell ?? 'bash') &&
    !findHandler(program) &&
    handsOnNothing(words, options) &&
    !findOwnProgram(program, options) &&
    !findInheritedAlias(program, options.home)
  );
}

function followXargs({ words }: PlainCall, walk: Walk): boolean {
  const { command, marker, appends } = readXargs(words);
  // A list may come from any earlier call, through a pipe or a file.
  const paths = walk.calls.flatMap((call) => listPaths(call, (name) => resolve(name, walk)) ?? []);
  const item = (typed: string) => holeText({ typed, origin: 'opaque', paths });
  const filled = marker ? command.map(({ text }) => literal(text.replaceAll(marker, item(marker)))) : command;
  return isKnown(marker ?? '') && feed(appends ? [...filled, literal(item('…'))] : filled, 'xargs', walk);
}

function feed([name, ...words]: readonly Value[], feeder: string, walk: Walk): boolean {
  const call = { program: name!.text, words };
  const facts = lookUpProgram(call.program);
  noteCall(call, walk, [feeder]);
  return facts !== undefined && isPlainProgram(call.program) && followKnown(call, facts, walk);
}

function resolve(name: string, { visited }: Walk): string[] {
  return visited.map((folder) => resolvePath(folder, name));
}
