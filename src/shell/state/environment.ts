import type { Context } from '../context.ts';
import { spend } from '../limits.ts';
import type { Word } from '../types.ts';
import { toWord } from '../values/value.ts';
import { derive } from '../values/widen.ts';
import { UNTOUCHED } from './cells.ts';

/** The variables that the tool call or the command exported. Programs share one map until any of them changes. */
export function environment({ session, store, barrier }: Context): Map<string, Word | undefined> {
  if (session.environment?.version === store.exportVersion && session.environment.barrier === barrier) {
    return session.environment.words;
  }
  const words = new Map<string, Word | undefined>();
  for (const name of store.exported) {
    spend(1);
    const binding = store.get(name);
    const cells = binding.filter(
      (cell) => cell !== UNTOUCHED && cell.process >= barrier && /[xU]/.test(cell.attributes),
    );
    const values = cells.flatMap(({ items }) => items.slice(0, 1));
    if (values.length > 0) {
      words.set(name, toWord(binding.length === 1 ? values[0]! : derive(values, `$${name}`)));
    } else if (cells.length > 0) {
      words.set(name, undefined);
    }
  }
  session.environment = { version: store.exportVersion, barrier, words };
  return words;
}
