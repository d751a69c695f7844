// `export $(grep -v '^#' .env | xargs)` and its relatives turn the lines of a file into variables.
import type { Context } from '../context.ts';
import { spend } from '../limits.ts';
import { soleHole } from '../values/holes.ts';
import { literal, unknown, type Value } from '../values/value.ts';
import { ABSENT } from './cells.ts';
import { isFile, readText } from './disk.ts';
import { fileKey } from './keys.ts';

/** `isExact` says that every one of the variables is set, and no other. */
export type FileVariables = { variables: Array<{ name: string; value: Value }>; isExact: boolean };

const FILE = String.raw`(?: (?:< ?)?[\w./"$~{}-]+)?(?: 2> ?/dev/null)?`;
const COMMENTS = String.raw`(?:e?grep(?: -[vE]+)+ (?:-e )?["']?\^?(?:\\s\*)?\\?#(?:\|\^\$)?["']?|sed(?: -e)? ["'](?:s/#\.\*//g?|/\^#/d)["'])`;
const LINES = String.raw`(?:cat|${COMMENTS}|xargs(?: -L ?1| -d '\\n')?|tr -d '\\r')${FILE}`;
const KEEPS_EVERY_LINE = new RegExp(String.raw`^\$\( ?(?:< ?\S+|${LINES}(?: ?\| ?${LINES})*) ?\)$`);

/** The `NAME=value` lines of the files that a word was made from, or `undefined` if it is no such word. */
export function readFileVariables(word: Value, context: Context): FileVariables | undefined {
  const hole = soleHole(word.text);
  if (!hole?.files || !word.splits || hole.origin !== 'opaque') {
    return undefined;
  }
  const texts = hole.files.map((file) => (isFile(file) ? readText(file, context) : undefined));
  const lines = texts.flatMap((text) => text?.split(/\r?\n/) ?? []).filter((line) => !/^\s*(?:#|$)/.test(line));
  spend(4 * lines.length);
  const variables = lines.flatMap((line) =>
    [...line.matchAll(/(?<!\S)([A-Za-z_]\w*)=(\S*)/g)].map(([, name, text]) => ({
      name: name!,
      value: toValue(name!, text!, hole.typed.includes('xargs')),
    })),
  );
  const isAsOnDisk =
    texts.some((text) => text !== undefined) && hole.files.every((file) => context.store.get(fileKey(file)) === ABSENT);
  return { variables, isExact: isAsOnDisk && KEEPS_EVERY_LINE.test(hole.typed) };
}

// `xargs` takes off the quotes, and the shell then splits at spaces all the same.
function toValue(name: string, text: string, losesQuotes: boolean): Value {
  const unquoted = losesQuotes ? text.replace(/^(["'])(.*?)\1?$/, '$2') : text;
  return /["'\\#]/.test(unquoted) ? unknown({ typed: `$${name}`, origin: 'opaque' }) : literal(unquoted);
}
