import type { Context } from '../context.ts';
import { recordAssignment } from '../findings.ts';
import { FUNCTION } from '../state/keys.ts';
import { setBinding } from '../state/variables.ts';
import type { CodePlace } from '../syntax/unit.ts';
import { concat, literal, type Value } from '../values/value.ts';
import { runHook } from './hooks.ts';
import { runText } from './text.ts';

/** Sets a variable from outside the shell, as `env` does. */
export function setEnvironment(name: string, value: Value, place: CodePlace, context: Context): void {
  const { store, process } = context;
  const functionName = /^BASH_FUNC_(.+)%%$/.exec(name)?.[1];
  if (functionName) {
    runText(concat(literal(`${functionName} `), value), 'env', place, context);
    const key = FUNCTION + functionName;
    const exported = store.get(key).map((cell) => (cell.definition ? { ...cell, attributes: 'x' } : cell));
    store.set(key, exported);
  } else if (/^\w+$/.test(name) && name !== 'IFS') {
    recordAssignment(name, value, context);
    setBinding(name, [{ items: [{ text: value.text, marks: value.marks }], attributes: 'x', process }], context);
    runHook(name, [value], place.position, context);
  }
}
