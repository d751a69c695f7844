// A program's name may lead to a script, or to a guarded program under another name.
import { toCall } from '../call.ts';
import type { Context, ShellCall } from '../context.ts';
import { recordInvocation } from '../findings.ts';
import { checkCode } from '../languages/code.ts';
import { realPath } from '../state/disk.ts';
import { wasNamedToWriter } from '../state/files.ts';
import { pathOfKey } from '../state/keys.ts';
import { setArguments } from '../state/variables.ts';
import { isKnown, soleHole } from '../values/holes.ts';
import { isGuarded, programName } from '../values/mentions.ts';
import { literal } from '../values/value.ts';
import { lookUpProgram } from './catalog.ts';
import { inChild } from './child.ts';
import {
  type FoundScript,
  isSystemPath,
  locateFile,
  locatePath,
  searchOwnFolders,
  searchPath,
  textOf,
} from './locate.ts';
import { askToSplit, judgeAbsent, runLocated } from './scripts.ts';
import { setName } from './shells.ts';
import { runStartupVariables } from './startup.ts';

/** Follows the file that a command's name leads to. Returns whether all that it may be was read. */
export function runExecutable(call: ShellCall, isFamiliar: boolean, context: Context): boolean {
  // A pipe cannot be executed.
  const files = call.name.text.startsWith('/dev/') ? [] : findFiles(call, isFamiliar, context);
  let wasFollowed = files.length > 0 && call.name.text.includes('/');
  for (const file of files) {
    wasFollowed = runFile(file, call, isFamiliar, context) && wasFollowed;
  }
  return wasFollowed;
}

function findFiles({ name: { text }, program }: ShellCall, isFamiliar: boolean, context: Context): FoundScript[] {
  const keys = context.session.writtenNames?.get(program);
  // Runners such as `uv run` take a script from the working folder.
  const isBare = !text.includes('/') && !(context.via.length > 0 && /\.(?:py|[jt]s)$/.test(text));
  // An installed guarded program is taken to be what its name says, even where it is a script.
  const isInstalled = (isGuarded(program) && !text.startsWith('.')) || (isFamiliar && isSystemPath(text));
  if (!isBare && (!isInstalled || keys)) {
    return locateFile(text, context);
  }
  const onPath = isBare && (!isInstalled || keys) ? searchPath(text, context) : [];
  if (!keys) {
    return isBare && !isFamiliar && onPath.length === 0 ? searchOwnFolders(text, context) : onPath;
  }
  const written = [...keys]
    .filter((key) => /bin\/[^/]+$/.test(key))
    .flatMap((key) => locatePath(pathOfKey(key), context))
    .filter((file) => file.kind === 'written' && !onPath.some(({ path }) => path === file.path));
  return [...onPath, ...written];
}

function runFile(file: FoundScript, call: ShellCall, isFamiliar: boolean, context: Context): boolean {
  const original = findOriginal(file);
  const isRenamed =
    original !== call.program && (isGuarded(original) || (file.kind !== 'text' && lookUpProgram(original)));
  if (isRenamed && !(isFamiliar && lookUpProgram(original) === lookUpProgram(call.program) && !isGuarded(original))) {
    context.shell.runProgram([literal(`/bin/${original}`), ...call.words], call.place, context);
    return true;
  }
  const text = textOf(file, context);
  // A familiar program that the command installs is not mistaken for a downloaded script.
  const isOwnScript = file.made && !isGuarded(call.program) && !/bin\/[^/]+$/.test(file.path);
  if (isFamiliar && !isOwnScript && (text === undefined || soleHole(text))) {
    return false;
  }
  if (!isBuilt(file, context) && askToSplit(file, call.place, context)) {
    return true;
  }
  if (text === undefined) {
    if (file.kind !== 'opaque') {
      judgeAbsent(file, /\.(?:ba|z)?sh$|\/configure$/.test(file.path), call.place, context);
    }
    return false;
  }

  const [runner = guessRunner(call.name.text, context), ...options] = readShebang(text);
  const facts = lookUpProgram(runner);
  if (facts?.shell) {
    inChild({ name: runner, dialect: facts.shell }, context, (inner) => {
      setName(call.name, inner);
      setArguments(call.words, inner);
      runStartupVariables(call.place, inner);
      runLocated(file, call.place, inner);
    });
  } else if (isGuarded(runner)) {
    recordInvocation(toCall([runner, ...options, file.path].map(literal).concat(call.words), call.place), context);
  } else if (!isFamiliar || file.kind === 'written') {
    checkCode({ text, path: file.path }, facts?.interpreter, call, context);
  }
  return facts?.shell !== undefined;
}

// A compiler's output is no script, and a second call would show no more of it.
function isBuilt({ kind, path }: FoundScript, context: Context): boolean {
  return kind === 'missing' && wasNamedToWriter(`-o ${path.slice(path.lastIndexOf('/') + 1)} `, context);
}

// A shell runs a file without `#!` as shell text. A runner such as `uv run` goes by its ending.
function guessRunner(name: string, { via }: Context): string {
  const isUnderRunner = via.length > 0 && !lookUpProgram(via.at(-1)!)?.shell;
  if ((name.includes('/') && !isUnderRunner) || !/\.(?:py|[jt]s)$/.test(name)) {
    return 'bash';
  }
  return name.endsWith('.py') ? 'python' : 'node';
}

/** The name of the program that a link points to, or that the command copied. */
function findOriginal(file: FoundScript): string {
  const hole = file.kind === 'written' ? soleHole(file.content.text) : undefined;
  const path = hole?.verbatim ? hole.files![0]! : file.path;
  const isOnDisk = isKnown(path) && (hole !== undefined || file.kind === 'text' || file.kind === 'opaque');
  return programName(isOnDisk && !isGuarded(programName(path)) ? realPath(path) : path);
}

function readShebang(text: string): string[] {
  const words = (/^#![ \t]*(.*)/.exec(text.slice(0, 256))?.[1] ?? '').trim().split(/\s+/);
  const start =
    programName(words[0]!) === 'env' ? words.findIndex((word, index) => index > 0 && !/^-|=/.test(word)) : 0;
  return words[start] ? [programName(words[start]), ...words.slice(start + 1)] : [];
}
