import type { Source } from '../../model/operation.ts';
import { bisect } from '../bisect.ts';
import { blurMarks, sliceMarks } from '../values/marks.ts';
import type { Value } from '../values/value.ts';

/** A text being run: the command, a file, or a string handed to a shell. Its marks lead back to the command. */
export type Unit = Value & {
  file?: string;
  /** For a string handed to a shell, the place that handed it over. */
  outer?: CodePlace;
  /** The text comes from a file that the command itself writes. */
  written?: boolean;
  lineStarts?: number[];
};

export type CodePlace = { unit: Unit; position: number };

/** Where the parser found a node. */
export type Stretch = { pos: number; end: number };

/** Gives `text` the marks of the stretch that spelled it, which is not the same character for character. */
export function spelledBy(unit: Unit, { pos, end }: Stretch, text: string): Value {
  return { text, marks: blurMarks(sliceMarks(unit.marks, pos, end), text.length) };
}

export function innerUnit({ text, marks }: Value, outer: CodePlace): Unit {
  return { text, marks, outer, written: outer.unit.written };
}

/** The unit for `text`, which is run in place of a stretch of another. */
export function respell(unit: Unit, stretch: Stretch, text: string): Unit {
  return innerUnit(spelledBy(unit, stretch, text), { unit, position: stretch.pos });
}

export function locate({ unit, position }: CodePlace): Source {
  if (unit.outer) {
    const mark = unit.marks.find(({ from, to, exact }) => exact && from <= position && position < to);
    let root = unit;
    while (root.outer) {
      root = root.outer.unit;
    }
    return mark && !root.file
      ? locate({ unit: root, position: mark.start + position - mark.from })
      : locate(unit.outer);
  }

  const starts = (unit.lineStarts ??= findLineStarts(unit.text));
  const line = bisect(starts, (start) => start <= position);
  const column = position - starts[line - 1]! + 1;
  return unit.file === undefined ? { line, column } : { file: unit.file, line, column };
}

function findLineStarts(text: string): number[] {
  const starts = [0];
  for (let index = text.indexOf('\n'); index !== -1; index = text.indexOf('\n', index + 1)) {
    starts.push(index + 1);
  }
  return starts;
}
