// What a program prints matters when the output becomes a word, a file or a script.
import path from 'node:path';
import type { Context, ShellCall } from '../context.ts';
import { realPath } from '../state/disk.ts';
import { fileContents, print, readStream } from '../state/files.ts';
import { currentFolders, resolvePath } from '../state/folders.ts';
import { anyProgramFolder, holeText, isKnown } from '../values/holes.ts';
import { type Options, readOptions } from '../values/options.ts';
import { concat, concatAll, literal, madeFrom, NEWLINE, textsOf, type Value } from '../values/value.ts';
import { findRepository, gitFolder } from './files/git.ts';
import { guessOutput } from './guess.ts';

export function printOutput(call: ShellCall, context: Context): void {
  // These leave the rest of their input to the next reader, even where their output goes to the terminal.
  const takesInput = call.program === 'head' || call.program === 'dd';
  if (takesInput || (context.streams[1]?.key !== undefined && !printExactly(call, context))) {
    print([guessOutput(call, context)], context);
  }
}

function printExactly(call: ShellCall, context: Context): boolean {
  const { program, words } = call;
  const takesNames = /^(?:cat|which|type|dirname|basename|realpath|readlink)$/.test(program);
  const parsed = readOptions(takesNames ? words : []);
  const { operands, options } = parsed;
  if (program === 'cat' && options.length === 0) {
    for (const name of operands.length > 0 ? textsOf(operands) : ['-']) {
      print(name === '-' ? readStream(0, context) : fileContents(name, context), context);
    }
  } else if (program === 'tee') {
    print(context.streams[0]?.contents ?? readStream(0, context), context);
  } else if (program === 'which' || (program === 'type' && /^-[pP]$/.test(options[0]?.name ?? ''))) {
    printPaths({ ...call, words: operands }, context);
  } else {
    const paths = computePath(call, parsed, context)?.map((each) => concat(each, NEWLINE));
    if (!paths) {
      return false;
    }
    print(paths, context);
  }
  return true;
}

/** The values of the one path that a program prints, if it is such a program. */
function computePath(
  { program, words, place }: ShellCall,
  { operands, options }: Options,
  context: Context,
): Value[] | undefined {
  const inEachFolder = (toPath: (folder: string) => string) => currentFolders(context).map(toPath).map(literal);
  const name = operands.length === 1 ? operands[0]!.text : undefined;
  const isNamed = name !== undefined && isKnown(path.basename(name));
  const inRepository = program === 'git' ? gitFolder(words) : undefined;
  if (inRepository !== undefined) {
    return inEachFolder((folder) => (context.remote ? folder : findRepository(folder)) + inRepository);
  }
  if (program === 'mktemp') {
    const hole = holeText({ typed: '$(mktemp)', origin: 'trusted', plain: true, identity: place.position });
    return [madeFrom(words, `/tmp/${hole}`)];
  }
  if (isNamed && (program === 'dirname' || (program === 'basename' && options.length === 0))) {
    return [madeFrom(words, path[program](name))];
  }
  const resolves = name !== undefined && (program === 'realpath' || (program === 'readlink' && isNamed));
  return resolves ? inEachFolder((folder) => realPath(resolvePath(folder, name))) : undefined;
}

/** What `which` and `command -v` print. */
export function printPaths({ words, place }: ShellCall, context: Context): undefined {
  context.session.outcome = words.length === 1 ? { place, failed: context.store.point } : undefined;
  for (const word of context.streams[1]?.key === undefined ? [] : words) {
    const folder = literal(word.text.includes('/') ? '' : anyProgramFolder());
    print([concatAll(folder, word, NEWLINE)], context);
  }
}
