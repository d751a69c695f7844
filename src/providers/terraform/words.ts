import { parse } from 'shell-quote';
import type { Arguments } from '../../grammar/arguments.ts';
import { knownStart, knownWord, sliceWord, unknownWord } from '../../grammar/words.ts';
import type { Machine } from '../../machine/machine.ts';
import type { Invocation, Word } from '../../shell/types.ts';
import { isListed } from '../../text/lists.ts';
import { terraform } from './grammar.ts';

/** A run in a folder of this machine. `dataFolder` is its `.terraform`. */
export type LocalCall = {
  parsed: Arguments;
  folder: string;
  dataFolder: string;
  invocation: Invocation;
  machine: Machine;
};

type Words = {
  /** The arguments without `-chdir`, and with those that variables add. */
  words: Word[];
  /** The folder as a person should see it. */
  shownFolder: Word | undefined;
  /** Where it works on this machine, if that can be told. */
  folder: string | undefined;
  asksForHelp: boolean;
};

/** What terraform makes of its arguments before any command sees them. */
export function prepareWords(invocation: Invocation, machine: Machine): Words {
  const [first, ...others] = invocation.arguments;
  const chdir = first && knownStart(first).startsWith('-chdir=') ? sliceWord(first, '-chdir='.length) : undefined;
  const typed = chdir ? others : [...invocation.arguments];
  const folder = machine.resolve(invocation, chdir ? chdir.value : '.');

  const [start, end] = findCommandWords(typed);
  const suffix = typed.slice(start, end).map(({ text }) => text.replaceAll('-', '_'));
  const added = [`TF_CLI_ARGS_${suffix.join('_')}`, 'TF_CLI_ARGS'].flatMap((name) =>
    split(machine.variable(invocation, name)),
  );
  const words = [...typed.slice(0, end), ...added, ...typed.slice(end)];

  // These count even where a flag would take them as its value.
  const stop = words.find(({ value }) => /^(?:--|-h|-v|--?help|--?version)$/.test(value ?? ''));
  const shownFolder = folder === undefined ? chdir : knownWord(folder);
  return { words, folder, shownFolder, asksForHelp: stop !== undefined && stop.value !== '--' };
}

function findCommandWords(words: Word[]): [start: number, end: number] {
  const start = words.findIndex(({ text }) => !text.startsWith('-'));
  const isNested = isListed(words[start]?.text ?? '', terraform.own.groups) && /^\w/.test(words[start + 1]?.text ?? '');
  return start === -1 ? [0, 0] : [start, start + (isNested ? 2 : 1)];
}

// The text is split as a shell would, but nothing in it is expanded.
function split(variable: Word | undefined): Word[] {
  if (variable?.value === undefined || variable.value.includes('${')) {
    return variable ? [unknownWord(true)] : [];
  }

  return parse(variable.value, (name) => `$${name}`).map((part) => {
    const value = typeof part === 'string' ? part : 'pattern' in part ? part.pattern : undefined;
    return value === undefined ? unknownWord(true) : knownWord(value);
  });
}
