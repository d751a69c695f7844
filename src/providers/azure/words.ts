import { knownStart, knownWord, sliceWord, unknownWord } from '../../grammar/words.ts';
import { readSections, type Sections } from '../../machine/ini.ts';
import type { Machine } from '../../machine/machine.ts';
import type { Invocation, Word } from '../../shell/types.ts';
import { findFolder } from './scope.ts';

type Expanded = {
  /** A value from a file keeps `@PATH` as its text, since only that may be shown. */
  words: Word[];
  files: Word[];
};

/** The words that az parses: it first replaces each alias, and each `@PATH` or `KEY=@PATH` by the file's text. */
export function expandWords(invocation: Invocation, machine: Machine): Expanded {
  const folder = findFolder(invocation, machine);
  const aliases = readSections(invocation, machine, folder && `${folder}/alias`) ?? new Map();
  const files: Word[] = [];
  let isCommand = true;
  const words = invocation.arguments.flatMap((word) => {
    const start = knownStart(word);
    const at = start.indexOf('=') + 1;
    isCommand &&= !start.startsWith('-');
    if (start[at] !== '@' || word.text.length === at + 1) {
      return (isCommand && expandAlias(word, aliases)) || word;
    }

    const path = sliceWord(word, at + 1);
    files.push(path);
    const whole = path.value === '-' ? invocation.input?.value : machine.pin(invocation, path.value);
    const text = whole?.replace(/(?<![\r\n])[\r\n]+$/, '');
    if (text === undefined) {
      return { ...word, value: undefined, pieces: [start.slice(0, at), ''] };
    }

    return { ...word, value: start.slice(0, at) + text, text: isCommand && /^[a-z-]+$/i.test(text) ? text : word.text };
  });
  return { words, files };
}

// The alias extension also takes placeholders and filters, which are not followed.
function expandAlias({ value }: Word, aliases: Sections): Word[] | undefined {
  const name = [...aliases.keys()].find((key) => key !== '' && key.split(' ', 1)[0] === value);
  const command = name === undefined ? undefined : aliases.get(name)!.get('command');
  if (command === undefined) {
    return undefined;
  }

  return /[{!"'$@\\]/.test(name + command) ? [unknownWord(true)] : command.split(/\s+/).map(knownWord);
}
