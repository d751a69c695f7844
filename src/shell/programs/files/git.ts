import path from 'node:path';
import type { Context, ShellCall } from '../../context.ts';
import { fileKind } from '../../state/disk.ts';
import { firstPath } from '../../state/folders.ts';
import { isKnown } from '../../values/holes.ts';
import { hasOption, type Options, optionTexts, readOptions } from '../../values/options.ts';
import { textsOf, type Value } from '../../values/value.ts';
import { noteMade } from './made.ts';

export const GIT_VALUED = '-C -c --git-dir --work-tree';
const NEW_BRANCH = '-b -B -c -C --orphan --create';
const VALUED = `${NEW_BRANCH} --branch --depth -o --origin --source -s -m`;

/** Notes the files that a git command may put in the working tree. */
export function noteGit({ words }: ShellCall, context: Context): void {
  const leading = readOptions(words, GIT_VALUED);
  const [verb, ...rest] = leading.operands;
  const parsed = readOptions(rest, VALUED, Infinity);
  const operands = textsOf(parsed.operands);
  const base = optionTexts(leading, '-C').at(-1) ?? '.';
  const inBase = (name: string) => (path.isAbsolute(name) ? name : `${base}/${name}`);
  const change = findChange(verb?.text ?? '', parsed);

  if (change === 'copy') {
    const folder = operands[1] ?? '.';
    noteMade(inBase(isKnown(folder) || folder.includes('/') ? folder : '.'), false, context);
    noteMade(inBase(folder), false, context);
  } else if (change) {
    const dashes = rest.findIndex(({ text }) => text === '--');
    const isPath = (name: string) => fileKind(firstPath(inBase(name), context)) === 'file';
    const named = dashes === -1 ? operands.filter(isPath) : rest.slice(dashes + 1).map(({ text }) => text);
    const isNarrow = /^(?:checkout|restore)$/.test(verb!.text) && named.length > 0 && named.every(isKnown);
    for (const name of isNarrow ? named.map(inBase) : [findRepository(firstPath(base, context))]) {
      noteMade(name, change === 'replace', context);
    }
  }
}

// After `pull`, a script that is there now is taken to stay what it is: pulling and then testing is everyday work.
function findChange(verb: string, parsed: Options): 'copy' | 'add' | 'replace' | undefined {
  const first = parsed.operands[0]?.text;
  switch (verb) {
    case 'clone':
      return 'copy';
    case 'worktree':
      return first === 'add' ? 'copy' : undefined;
    case 'pull':
    case 'submodule':
      return 'add';
    case 'checkout':
    case 'switch':
      return replacesIf(first !== undefined || hasOption(parsed, '-f --force'));
    case 'restore':
      return replacesIf(!hasOption(parsed, '-S --staged') || hasOption(parsed, '-W --worktree'));
    case 'apply':
      return replacesIf(!hasOption(parsed, '--check --stat --cached') || hasOption(parsed, '--apply'));
    case 'reset':
      return replacesIf(hasOption(parsed, '--hard --merge --keep'));
    case 'stash':
      return replacesIf(first === 'pop' || first === 'apply');
    default:
      return replacesIf(/^(?:am|merge|rebase|cherry-pick|revert)$/.test(verb));
  }
}

/** The folder that `git rev-parse` is asked for, from the top of the working tree. */
export function gitFolder(words: readonly Value[]): string | undefined {
  const question = textsOf(words).join(' ');
  const [match, top, inside] =
    /^rev-parse --(?:(show-toplevel)|git-(?:common-)?dir|git-path (\w+))$/.exec(question) ?? [];
  return match === undefined ? undefined : top ? '' : path.join('/.git', inside ?? '');
}

function replacesIf(condition: boolean): 'replace' | undefined {
  return condition ? 'replace' : undefined;
}

/** The top of the working tree that a folder is in, or else that folder. */
export function findRepository(start: string): string {
  for (let folder = start; isKnown(folder) && folder !== path.dirname(folder); folder = path.dirname(folder)) {
    if (fileKind(`${folder}/.git`) !== 'missing') {
      return folder;
    }
  }
  return start;
}
