import type { Context, ShellCall } from '../../context.ts';
import { spendOnList } from '../../limits.ts';
import { fileContents } from '../../state/files.ts';
import { type Hole, isKnown, soleHole } from '../../values/holes.ts';
import { textsOf, type Value } from '../../values/value.ts';
import { readFilter } from './filters.ts';

/** How a program's output follows from its input, if it is a plain filter. Nothing is read or worked out yet. */
export function describeFiltering(
  { program, words }: ShellCall,
  input: readonly Value[],
  context: Context,
): Hole['filtered'] {
  const by = [program, ...textsOf(words)];
  const filter = readFilter(by);
  if (!filter || filter.files.length > 1 || !by.every(isKnown)) {
    return undefined;
  }
  const sources = filter.files.length === 1 ? fileContents(filter.files[0]!, context) : input;
  return sources.length === 1 ? { of: sources[0]!.text, by } : undefined;
}

/** The lines of a text that may have passed through filters. `spell` gives the text at the start of the pipeline. */
export function listLines(
  text: string,
  spell: (text: string) => string | undefined,
  skips?: (program: string) => boolean,
): readonly string[] | undefined {
  const filtered = soleHole(text)?.filtered;
  if (!filtered) {
    return spell(text)?.replace(/\n$/, '').split('\n');
  }
  const lines = listLines(filtered.of, spell, skips);
  spendOnList(lines ?? []);
  return lines && !skips?.(filtered.by[0]!) ? readFilter(filtered.by)!.apply(lines) : lines;
}
