import type { Context, ShellCall } from '../../context.ts';
import { isGuarded } from '../../values/mentions.ts';
import { optionTexts, readOptions } from '../../values/options.ts';
import { textsOf } from '../../values/value.ts';
import type { ProgramFacts } from '../catalog.ts';
import { noteGit } from './git.ts';
import { noteMade } from './made.ts';

const REMOTE_PATH = /^[\w.@-]+:/;

/** Notes where a program puts files that the command does not name. */
export function noteUnpacking(call: ShellCall, facts: ProgramFacts | undefined, context: Context): void {
  const { program, words } = call;
  if (program === 'git') {
    noteGit(call, context);
  } else if (/^(?:scp|rsync)$/.test(program) || isGuarded(program)) {
    noteDownload(call, context);
  }
  const line = facts?.unpackers ? words.map(({ text }) => text.slice(0, 40)).join(' ') : '';
  const unpacker = facts?.unpackers?.find(({ when }) => new RegExp(when).test(line.slice(0, 400)));
  if (unpacker) {
    const [folder = '.'] = optionTexts(readOptions(words, unpacker.folder, Infinity), unpacker.folder);
    noteMade(folder, unpacker.replaces === true, context);
  }
}

/** A copy from another machine or an object store: a remote path, and then a local one. */
function noteDownload({ program, words }: ShellCall, context: Context): void {
  const texts = textsOf(words).filter((text) => text[0] !== '-');
  const start = isGuarded(program) ? texts.findIndex((text) => /^(?:cp|mv|r?sync|copy)$/.test(text)) : 0;
  const from = texts.findIndex((text, index) => index >= start && REMOTE_PATH.test(text));
  const target = isGuarded(program) ? texts[from + 1] : texts.at(-1);
  if (start === -1 || from === -1 || target === undefined || REMOTE_PATH.test(target)) {
    return;
  }
  const name = /[^/:]*$/.exec(texts[from]!)![0];
  if (/^[\w.-]+\.\w+$/.test(name)) {
    noteMade(`${target}/${name}`, true, context);
    noteMade(target, /\.\w+$/.test(target), context);
  } else {
    noteMade(target, true, context);
  }
}
