// Most commands set no variable and run no code, so they need none of the interpreter's state.
import path from 'node:path';
import type { PlainCall } from '../context.ts';
import { findSelfRunning } from '../programs/later/places.ts';
import { begin } from '../session.ts';
import { resolvePath } from '../state/folders.ts';
import { type Command, parseCommand, type Redirection, type Statement } from '../syntax/parse.ts';
import { MISLEADING } from '../syntax/zsh.ts';
import type { AnalysisOptions } from '../types.ts';
import { isKnown } from '../values/holes.ts';
import { toWord } from '../values/value.ts';
import { followCall, isPlainProgram, noteCall } from './programs.ts';
import type { Glance, Walk } from './types.ts';
import { readPlainWords } from './words.ts';

// A longer command may reach a limit, which the full analysis reports.
const LONGEST = 50_000;
const MOST_FOLDERS = 4;

/**
 * The programs and redirections of a plain command, or `undefined` for any other. The full analysis would find no blind
 * spot in a plain command, and no use of a file beyond these. A test compares the two on generated commands.
 */
export function glance(command: string, options: AnalysisOptions): Glance | undefined {
  const { cwd, env, shell } = options;
  const isOrdinary = !options.elsewhere && !options.interactive && (!env || Object.keys(env).length === 0);
  const isLikeBash = shell !== 'powershell' && !(shell === 'zsh' && MISLEADING.test(command));
  if (cwd === undefined || !isOrdinary || !isLikeBash || command.length > LONGEST || !isKnown(command)) {
    return undefined;
  }
  begin(options);
  const walk: Walk = {
    invocations: [],
    redirections: [],
    variables: [],
    options,
    folders: [cwd],
    visited: [cwd],
    written: [],
    calls: [],
  };
  try {
    const { commands, errors } = parseCommand(command);
    const isPlain = !errors && commands.every((each) => visit(each.command, false, walk));
    return isPlain && !writesCode(walk) ? walk : undefined;
  } catch {
    // The full analysis meets the same fault, and reports it.
    return undefined;
  }
}

/** Returns whether a node is plain. With `isRequired`, the next command runs only if this one succeeds. */
function visit(node: Statement['command'], isRequired: boolean, walk: Walk): boolean {
  switch (node.type) {
    case 'AndOr': {
      const isChain = !node.operators.includes('||');
      const isPlain = node.commands.every((each) => visit(each, isChain, walk));
      walk.folders = walk.visited;
      return isPlain;
    }
    case 'Pipeline':
      return node.commands.every((each, index) => each.type === 'Command' && visitCommand(each, index > 0, walk));
    case 'Command':
      return node.name?.text === 'cd' ? changeFolder(node, isRequired, walk) : visitCommand(node, false, walk);
    default:
      return false;
  }
}

function visitCommand(node: Command, isPiped: boolean, walk: Walk): boolean {
  const call = readCall(node, walk);
  const hasInput = isPiped || node.redirects.some(({ operator }) => operator.includes('<'));
  return call !== undefined && followCall(call, hasInput, walk);
}

function readCall({ name, prefix, args, redirects }: Command, walk: Walk): PlainCall | undefined {
  const words = name && prefix.length === 0 && isPlainProgram(name.text) ? readPlainWords(args, walk) : undefined;
  return words && redirects.every((each) => redirect(each, walk)) ? { program: name!.text, words } : undefined;
}

function changeFolder(node: Command, isRequired: boolean, walk: Walk): boolean {
  const call = readCall(node, walk);
  const name = call?.words.length === 1 ? call.words[0]!.text : '';
  if (name === '' || name.startsWith('-') || !isKnown(name)) {
    return false;
  }
  noteCall(call!, walk);
  const entered = walk.folders.map((folder) => resolvePath(folder, name));
  walk.folders = isRequired ? entered : [...walk.folders, ...entered];
  walk.visited = [...walk.visited, ...entered];
  return walk.visited.length <= MOST_FOLDERS;
}

function redirect(redirection: Redirection, walk: Walk): boolean {
  const { operator, descriptor } = redirection;
  if (descriptor?.type === 'FileDescriptorVariable' || operator === '<>') {
    return false;
  }
  if (redirection.type === 'HereDoc') {
    return redirection.delimiter?.quoted === true || !/[$`]/.test(redirection.body.text);
  }
  const target = redirection.target && readPlainWords([redirection.target], walk)?.[0];
  const isDescriptor = operator.endsWith('&') && /^[\d-]$/.test(target?.text ?? '');
  if (target && operator !== '<<<' && !isDescriptor && target.text !== '/dev/null') {
    const access = operator.includes('>') ? 'write' : 'read';
    walk.redirections.push(...walk.folders.map((cwd) => ({ path: toWord(target), access, cwd }) as const));
    walk.written.push(...(access === 'write' ? [target.text] : []));
  }
  return target !== undefined;
}

// What is written where a scheduler or the PATH will find it is followed as code.
function writesCode({ written, visited, options }: Walk): boolean {
  const isCode = (file: string) => path.dirname(file).endsWith('bin') || findSelfRunning(file, options) !== undefined;
  return written.some((name) => visited.some((folder) => isCode(resolvePath(folder, name))));
}
