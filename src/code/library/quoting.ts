// Between a list of words and the text that a shell splits into them.
import { GAP, isKnown, LOST } from '../gaps.ts';
import { textsOf } from '../values/convert.ts';
import { createList } from '../values/lists.ts';
import type { Slot, Value } from '../values/types.ts';
import { toSlots } from './texts.ts';

export function quote(text: string): string {
  return /^[\w@%+=:,./-]+$/.test(text) ? text : `'${text.replaceAll("'", String.raw`'\''`).replaceAll(LOST, GAP)}'`;
}

export function splitCommand(command: Value): Value {
  return [
    createList(
      textsOf(command).map((text) =>
        (text.match(/(?:'[^']*'|"(?:[^"\\]|\\.)*"|\\.|[^\s'"\\])+/gs) ?? []).flatMap(readWord),
      ),
    ),
  ];
}

function readWord(word: string): Slot[] {
  const text = word.replaceAll(
    /'([^']*)'|"((?:[^"\\]|\\.)*)"|\\(.)/gs,
    (_, single, double, escaped) => single ?? escaped ?? double.replaceAll(/\\(["\\])/g, '$1'),
  );
  return isKnown(word.replaceAll(/'[^']*'|"[^"]*"/g, '')) ? [{ value: [text] }] : toSlots(text);
}
