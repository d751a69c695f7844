import path from 'node:path';
import { listNames } from '../../../text/lists.ts';
import type { Context, ShellCall } from '../../context.ts';
import { fileKind } from '../../state/disk.ts';
import { enter } from '../../state/enter.ts';
import { resolvePaths } from '../../state/folders.ts';
import { expandGlob } from '../../state/globs.ts';
import { anyName, isKnown } from '../../values/holes.ts';
import { hasOption, optionTexts, readOptions } from '../../values/options.ts';
import { literal, type Value } from '../../values/value.ts';
import { anyNumberOf } from '../../values/widen.ts';
import { inChild } from '../child.ts';
import { findRepository, GIT_VALUED } from '../files/git.ts';

const HOOKS = new Map([
  ['commit', 'pre-commit commit-msg post-commit'],
  ['push', 'pre-push'],
  ['pull', 'post-merge'],
  ['merge', 'post-merge'],
  ['checkout', 'post-checkout'],
  ['switch', 'post-checkout'],
]);

export function startsHooks(words: readonly Value[]): boolean {
  return HOOKS.has(readOptions(words, GIT_VALUED).operands[0]?.text ?? '');
}

/** Follows the hooks on disk that a git command starts or switches on. One that the command writes is judged as it is written. */
export function runGitHooks({ words, place }: ShellCall, context: Context): void {
  const leading = readOptions(words, GIT_VALUED);
  const [verb, ...rest] = leading.operands;
  const names = listNames(HOOKS.get(verb?.text ?? ''));
  const setting = verb?.text === 'config' ? rest.findIndex(({ text }) => /^core\.hookspath$/i.test(text)) : -1;
  const newFolder = setting === -1 ? undefined : rest[setting + 1]?.text;
  const [start = ''] = resolvePaths(optionTexts(leading, '-C').at(-1) ?? '.', context);
  if ((names.length === 0 && newFolder === undefined) || context.remote || !isKnown(start)) {
    return;
  }
  const root = findRepository(start);
  const skipsChecks = hasOption(readOptions(rest, '-m', Infinity), '--no-verify');
  const files = names
    .filter((name) => !skipsChecks || name.startsWith('post-'))
    .flatMap((name) => [`${root}/.git/hooks/${name}`, `${root}/.husky/${name}`])
    .filter((file) => fileKind(file) === 'file' && !context.expanding.includes(file));
  if (newFolder !== undefined) {
    files.push(...expandGlob(`${path.resolve(root, newFolder)}/${anyName()}-${anyName()}`, context));
  }
  for (const file of files) {
    // Hooks are the operator's own, like start-up files, so only a guarded call in one is of concern.
    inChild({ name: 'git hook' }, { ...context, streams: {}, inStartupFile: true }, (inner) => {
      enter([root], inner);
      inner.shell.runProgram([literal(file), anyNumberOf([])], place, inner);
    });
  }
}
