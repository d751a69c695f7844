// The flags of `${(s:,:)list}` and the modifiers of `${file:t}`.
import path from 'node:path';
import type { Context } from '../../context.ts';
import { itemsOf } from '../../state/cells.ts';
import { realPath } from '../../state/disk.ts';
import { currentFolders, resolvePath } from '../../state/folders.ts';
import { NAME } from '../../state/keys.ts';
import { anyValue, readVariable } from '../../state/variables.ts';
import { isKnown } from '../../values/holes.ts';
import { joinValues, madeFrom, splitValue, type Value } from '../../values/value.ts';
import { anyNumberOf, asOne, derive } from '../../values/widen.ts';
import { expandTemplate } from '../parts.ts';

type Flags = { letters: string; splitter?: string; joiner?: string };

export const SPLITS = /[sfz0]/;
export const MODIFIERS = /^(?::[aAcehlPqQrtu])+$/;

/** Takes the flags off the start of what stands between the braces. */
export function readFlags(text: string): { flags: Flags; rest: string } {
  const flags: Flags = { letters: '' };
  const group = /^\((?:[sj]([^\w(])(?:(?!\1).){0,20}\1|[^)]){0,40}\)/.exec(text)?.[0] ?? '';
  for (const [flag, , argument] of group.slice(1, -1).matchAll(/[sj](\W)(.*?)\1|./g)) {
    flags.letters += flag[0];
    if (argument !== undefined) {
      flags[flag[0] === 's' ? 'splitter' : 'joiner'] = argument;
    }
  }
  return { flags, rest: text.slice(group.length) };
}

export function applyFlags(list: readonly Value[], flags: Flags, position: number, context: Context): readonly Value[] {
  const { letters, joiner } = flags;
  let items = letters.includes('P') ? list.flatMap((name) => dereference(name, context)) : list;
  if (letters.includes('e')) {
    items = items.map((item) => asOne(expandTemplate(item, position, context)));
  }
  if (joiner !== undefined || letters.includes('F') || (SPLITS.test(letters) && items.length > 1)) {
    items = [joinValues(items, joiner ?? (letters.includes('F') ? '\n' : ' '))];
  }
  if (SPLITS.test(letters)) {
    const splitter = letters.includes('f') ? '\n' : letters.includes('z') ? ' ' : flags.splitter;
    const isPlain = ({ text }: Value) => isKnown(text) && !(letters.includes('z') && /[^\w =./:,-]/.test(text));
    items = items.flatMap((item) => (splitter && isPlain(item) ? splitValue(item, splitter) : [anyNumberOf([item])]));
  }
  if (/[UL]/.test(letters)) {
    items = items.map((item) => applyModifiers(item, letters.includes('U') ? ':u' : ':l', context));
  }
  const losesQuotes = letters.includes('Q') && items.some(({ text }) => /["'\\]/.test(text));
  return /[^@PeFjsfz0ULkvQ]/.test(letters) || losesQuotes ? [anyNumberOf(items)] : items;
}

function dereference(name: Value, context: Context): readonly Value[] {
  const cells = NAME.test(name.text) ? readVariable(name.text, context) : undefined;
  if (!cells) {
    return [anyValue(name, context)];
  }
  return cells.length === 1 ? cells[0]!.items : [anyNumberOf(itemsOf(cells))];
}

export function applyModifiers(value: Value, modifiers: string, context: Context): Value {
  let { text } = value;
  for (const letter of modifiers.replaceAll(':', '')) {
    const folders = currentFolders(context);
    const isSure =
      isKnown(text) && !/[cPqQ]/.test(letter) && (!/a/i.test(letter) || text[0] === '/' || folders.length === 1);
    if (!isSure) {
      return { ...derive([value], '…', 'opaque'), splits: value.splits };
    }
    text = modify(text, letter, folders[0]!);
  }
  return text === value.text ? value : madeFrom([value], text);
}

function modify(text: string, letter: string, folder: string): string {
  switch (letter) {
    case 'a':
      return text && resolvePath(folder, text);
    case 'A':
      return text && realPath(resolvePath(folder, text));
    case 'h':
      return path.dirname(text);
    case 't':
      return path.basename(text);
    case 'r':
      return text.replace(/\.[^./]*$/, '');
    case 'e':
      return /\.([^./]*)$/.exec(text)?.[1] ?? '';
    default:
      return letter === 'u' ? text.toUpperCase() : text.toLowerCase();
  }
}
