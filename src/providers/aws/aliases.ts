import { knownWord } from '../../grammar/words.ts';
import { readSections } from '../../machine/ini.ts';
import type { Machine } from '../../machine/machine.ts';
import type { Invocation, Word } from '../../shell/types.ts';
import { type AwsArguments, readAwsArguments } from './arguments.ts';

const maximumDepth = 8;
const aliasWord = /(?:"[^"\\]*"|'[^']*'|[^\s"'\\])+/g;

/** The call with its aliases put in. `opaque` is the name of one that runs shell code, or that cannot be followed. */
export function expandAliases(invocation: Invocation, machine: Machine): { parsed: AwsArguments; opaque?: string } {
  const sections = readSections(invocation, machine, '~/.aws/cli/alias');
  const used = new Set<string>();
  let words = invocation.arguments;
  for (;;) {
    const parsed = readAwsArguments(words);
    if (!sections?.size) {
      return { parsed };
    }

    const names = parsed.operands.slice(0, parsed.length);
    const paths = names.map((_, index) => names.slice(0, index + 1).map(({ text }) => text));
    const definitions = paths.map((path) => {
      const section = path.length === 1 ? 'toplevel' : `command ${path.slice(0, -1).join(' ')}`;
      // An alias may stand in front of the command of its own name.
      return used.has(path.join(' ')) ? undefined : sections.get(section)?.get(path.at(-1)!);
    });
    const index = definitions.findIndex((definition) => definition !== undefined);
    if (index === -1) {
      return { parsed };
    }

    const name = paths[index]!.join(' ');
    const replacement = split(definitions[index]!);
    if (!replacement || used.add(name).size > maximumDepth) {
      return { parsed, opaque: name };
    }

    words = words.flatMap((word) => (word === names[index] ? replacement : word));
  }
}

function split(definition: string): Word[] | undefined {
  // A backslash at the end of a line joins it to the next.
  const text = definition.replaceAll(' \\ ', ' ');
  return text.startsWith('!') || text.replaceAll(aliasWord, '').trim() !== ''
    ? undefined
    : text.match(aliasWord)?.map((word) => knownWord(word.replaceAll(/"([^"]*)"|'([^']*)'/g, '$1$2')));
}
