// What the programs share that run a command many times, with arguments that they add.
import type { Context, ShellCall, Status } from '../../context.ts';
import { holeText, soleHole } from '../../values/holes.ts';
import { replaceIn, type Value } from '../../values/value.ts';
import { derive, eachOf } from '../../values/widen.ts';
import { inChild } from '../child.ts';

export function itemOf(input: readonly Value[], typed: string, by: 'line' | 'word', plain = false): Value {
  const item = input.length === 1 ? eachOf(input[0]!, typed, { by }) : derive(input, typed, 'opaque');
  return plain ? { ...item, text: holeText({ ...soleHole(item.text)!, plain }) } : item;
}

export function fill(word: Value, marker: RegExp, item: Value): Value {
  return { ...word, ...replaceIn(word, marker, () => item) };
}

export function feed(words: Value[], { program, place }: ShellCall, context: Context): Status {
  const outer = { ...context, streams: { ...context.streams, 0: undefined } };
  return inChild({ name: program, repeated: true }, outer, (inner) => inner.shell.runProgram(words, place, inner));
}
