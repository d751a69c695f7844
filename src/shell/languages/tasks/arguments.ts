// What the runners' command lines have in common.
import type { Context, ShellCall } from '../../context.ts';
import { enter } from '../../state/enter.ts';
import { type Options, optionTexts, readOptions } from '../../values/options.ts';
import type { Value } from '../../values/value.ts';

/** Goes into each folder that one of these options names. */
export function enterFolders(parsed: Options, names: string, context: Context): void {
  for (const folder of optionTexts(parsed, names)) {
    enter([folder], context);
  }
}

/** Parts the runner's own options, wherever they stand, from the words after `--`, which are the task's. */
export function readUpToDashes({ words }: ShellCall, valued: string): { parsed: Options; passed: Value[] } {
  const dashes = words.findIndex(({ text }) => text === '--');
  const end = dashes === -1 ? words.length : dashes;
  return { parsed: readOptions(words.slice(0, end), valued, Infinity), passed: words.slice(end + 1) };
}

/** The name and value of each `NAME=value`. */
export function readVariables(texts: readonly string[]): Array<[string, string]> {
  return texts.filter((text) => text.includes('=')).map((text) => text.split(/=(.*)/s, 2) as [string, string]);
}
