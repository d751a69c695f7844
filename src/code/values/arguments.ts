import { slotAt } from './lists.ts';
import type { CallArguments, Value } from './types.ts';
import { ABSENT, NONE, orElse, union, UNKNOWN } from './value.ts';

/** An argument by its position or its name. */
export function argument({ slots, named, more }: CallArguments, index: number, ...names: string[]): Value {
  const name = named && names.find((each) => named.has(each));
  const byName = name === undefined ? (more ? union(more, ABSENT) : ABSENT) : named!.get(name)!;
  const byPosition = index < 0 ? ABSENT : slotAt(slots, index);
  return byPosition === ABSENT ? byName : orElse(byPosition, byName);
}

export function first(given: CallArguments): Value {
  return argument(given, 0);
}

/** An argument that can only be given by name. */
export function keyword(given: CallArguments, name: string): Value {
  return argument(given, -1, name);
}

export function passing(...values: Value[]): CallArguments {
  return { slots: values.map((value) => ({ value })) };
}

export const ANY_ARGUMENTS: CallArguments = { slots: [{ value: UNKNOWN, isMany: true }], more: UNKNOWN };

export function allValues({ slots, named, more = NONE }: CallArguments): Value {
  return [...slots.flatMap(({ value }) => value), ...[...(named?.values() ?? [])].flat(), ...more];
}
