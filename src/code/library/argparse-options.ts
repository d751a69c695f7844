// What one `add_argument` says.
import { GAP, isKnown } from '../gaps.ts';
import { run } from '../run/state.ts';
import { keyword, passing } from '../values/arguments.ts';
import { itemsOf, textsOf } from '../values/convert.ts';
import { manyOf } from '../values/lists.ts';
import type { CallArguments, Value } from '../values/types.ts';
import { ABSENT, EITHER, gather, NONE, orElse, present, sole, union, UNKNOWN } from '../values/value.ts';

/** A positional argument has no `flags`. */
export type Option = { flags: string[]; name: string; given: CallArguments };

export function createOption(given: CallArguments): Option {
  const names = given.slots.flatMap(({ value }) => textsOf(value));
  const spelled = names.find((name) => name.startsWith('--')) ?? names[0] ?? GAP;
  const implied = spelled.replace(/^--?(.*)/, (_, rest) => rest.replaceAll('-', '_'));
  const name = (sole(keyword(given, 'dest')) as string | undefined) ?? implied;
  return { flags: names.filter((flag) => flag[0] === '-'), name, given };
}

export function readDefault({ given }: Option): Value {
  const action = sole(keyword(given, 'action'));
  const implied = action === 'store_true' ? false : action === 'store_false' ? true : null;
  return convert(given, orElse(keyword(given, 'default'), [implied]));
}

/** What an option stores when it is given this word, or without one, any word. */
export function readValue({ given }: Option, word?: string): Value {
  const action = sole(orElse(keyword(given, 'action'), ['store']));
  const constant = keyword(given, 'const');
  if (action === 'store_const') {
    return constant;
  }
  if (action === 'store_true' || action === 'store_false') {
    return word === undefined ? EITHER : [action === 'store_true'];
  }
  const choices = present(keyword(given, 'choices'));
  const isAnyChoice = choices.length > 0 && (word === undefined || !isKnown(word));
  const value = isAnyChoice ? itemsOf(choices) : convert(given, [word ?? GAP]);
  const count = keyword(given, 'nargs');
  if (action === 'store' && (count === ABSENT || sole(count) === '?')) {
    return union(value, word === undefined ? present(constant) : NONE);
  }
  return action === 'store' && sole(count) !== undefined ? manyOf(value) : union(UNKNOWN, present(constant));
}

function convert(given: CallArguments, value: Value): Value {
  const type = present(keyword(given, 'type'));
  return gather(value, (atom) =>
    typeof atom === 'string' && type.length > 0 ? run.invoke(type, passing([atom])) : [atom],
  );
}

export function isSwitch({ given }: Option): boolean {
  return keyword(given, 'action').some(
    (atom) => atom !== undefined && atom !== 'store' && atom !== 'append' && atom !== 'extend',
  );
}

export function isRequired({ flags, given }: Option): boolean {
  return flags.length === 0 ? keyword(given, 'nargs') === ABSENT : sole(keyword(given, 'required')) === true;
}
