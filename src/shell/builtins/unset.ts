import type { Context, ShellCall } from '../context.ts';
import { evaluate } from '../expand/arithmetic.ts';
import { isLocal, spillLocal } from '../run/functions.ts';
import { ABSENT, UNTOUCHED } from '../state/cells.ts';
import { FUNCTION } from '../state/keys.ts';
import { forgetVariables, updateVariable } from '../state/variables.ts';
import { isKnown } from '../values/holes.ts';
import { hasOption, readOptions } from '../values/options.ts';
import { anyNumberOf } from '../values/widen.ts';
import { changeAttributes } from './declare.ts';

export function unset({ words, place }: ShellCall, context: Context): undefined {
  const parsed = readOptions(words);
  for (const word of parsed.operands) {
    const name = /^\w*/.exec(word.text)![0];
    const key = FUNCTION + word.text;
    if (!isKnown(word.text.split('[', 1)[0]!)) {
      context.session.unusual = true;
      forgetVariables(context);
      for (const other of context.store.keys().filter((found) => found.startsWith(FUNCTION))) {
        context.store.add(other, ABSENT);
      }
    } else if (hasOption(parsed, '-f')) {
      const readOnly = context.store.get(key).filter(({ attributes }) => attributes.includes('r'));
      context.store.set(key, [UNTOUCHED, ...readOnly]);
    } else if (word.text[name.length] === '[') {
      evaluate(word, place.position, context);
      updateVariable(name, (cell) => [{ ...cell, items: [anyNumberOf(cell.items)], keys: undefined }], context);
    } else {
      // Without a variable of that name, it is the function that goes.
      context.store.add(key, ABSENT);
      changeAttributes(name, '', hasOption(parsed, '-n') ? 'n' : '', context);
      updateVariable(name, () => [{ items: [], attributes: 'U', process: 0 }], context);
      if (isLocal(name, context.frame?.outer)) {
        spillLocal(name, context);
      }
    }
  }
}
