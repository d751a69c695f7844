import { isListed, listNames } from '../../text/lists.ts';
import { slice, textsOf, type Value } from './value.ts';

export type Options = {
  /** Each option in order, as `-x` or `--long`, with its value if it takes one. */
  options: Array<{ name: string; value?: Value }>;
  operands: Value[];
};

/**
 * Reads options as getopt does. `valued` lists those that take a value, parted by spaces like every list of options.
 * One in brackets, such as `[-i]`, takes a value only when that is attached.
 * Reading stops after `leading` operands, and at `--`; with `Infinity`, options may stand anywhere.
 */
export function readOptions(words: readonly Value[], valuedNames = '', leading = 0): Options {
  const valued = listNames(valuedNames);
  const options: Options['options'] = [];
  const operands: Value[] = [];
  let index = 0;
  for (; index < words.length; index++) {
    const word = words[index]!;
    const { text } = word;
    if (text === '--') {
      index++;
      break;
    }
    if (text[0] !== '-' || text === '-') {
      if (operands.length === leading) {
        break;
      }
      operands.push(word);
    } else if (valued.includes(text)) {
      options.push({ name: text, value: words[++index] });
    } else if (text[1] === '-') {
      const equals = text.indexOf('=');
      const name = equals === -1 ? text : text.slice(0, equals);
      // A long option may be cut short.
      const fullName = valued.includes(name) ? name : (valued.find((option) => option.startsWith(name)) ?? name);
      options.push(equals === -1 ? { name } : { name: fullName, value: slice(word, equals + 1) });
    } else {
      for (let at = 1; at < Math.min(text.length, 32); at++) {
        const name = `-${text[at]}`;
        const hasRest = at + 1 < text.length;
        if (valued.includes(name) || (hasRest && valued.includes(`[${name}]`))) {
          options.push({ name, value: hasRest ? slice(word, at + 1) : words[++index] });
          break;
        }
        options.push({ name });
      }
    }
  }
  return { options, operands: operands.concat(words.slice(index)) };
}

export function hasOption({ options }: Options, names = ''): boolean {
  return options.some(({ name }) => isListed(name, names));
}

export function optionValues({ options }: Options, names = ''): Value[] {
  return options.flatMap(({ name, value }) => (value && isListed(name, names) ? [value] : []));
}

export function optionTexts(parsed: Options, names = ''): string[] {
  return textsOf(optionValues(parsed, names));
}

/** Splits an expanded `NAME=value`, as `env` and `export` receive it. */
export function splitAssignment(word: Value): { name: string; append: boolean; value: Value } | undefined {
  const match = /^([^=+]+)(\+?)=/.exec(word.text);
  return match ? { name: match[1]!, append: match[2] === '+', value: slice(word, match[0].length) } : undefined;
}
