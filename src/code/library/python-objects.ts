import { GAP } from '../gaps.ts';
import { findInherited, getMember, mergeInto } from '../run/members.ts';
import { createList, createThing, getField } from '../values/containers.ts';
import { itemsOf, iterate, keysOf } from '../values/convert.ts';
import type { CallArguments, Thing, Value } from '../values/types.ts';
import { ABSENT, argument, EITHER, gather, is, isUnknown, NONE, orElse, union, UNKNOWN } from '../values/value.ts';

/** Whether all its attributes can be seen. */
export function isPlain(thing: Thing): boolean {
  return (
    !thing.missing &&
    thing.role === 'instance' &&
    findOwn(thing, '__getattr__').every((atom) => atom === undefined) &&
    findOwn(thing, '%base').every((atom) => atom === undefined)
  );
}

export function findOwn(thing: Thing, name: string): Value {
  return orElse(getField(thing, name), findInherited(thing.parents, name));
}

export function getAttribute(owner: Value[number], given: CallArguments): Value {
  const fallback = argument(given, 2).filter((atom) => atom !== undefined);
  return gather(keysOf(argument(given, 1)), (name) => {
    const found = is(owner, 'thing') && isPlain(owner) ? findOwn(owner, name) : union(UNKNOWN, ABSENT);
    return union(
      found.some((atom) => atom !== undefined) || fallback.length === 0 ? getMember([owner], [name]) : NONE,
      found.includes(undefined) ? fallback : NONE,
    );
  });
}

export function isInstance(atom: Value[number], types: Value): Value {
  const names = gather(types, (type) => (is(type, 'list') ? itemsOf([type]) : [type])).map((type) =>
    is(type, 'outside') ? type.path : GAP,
  );
  const own =
    typeof atom === 'string'
      ? ['str']
      : is(atom, 'list')
        ? ['list', 'tuple', 'set']
        : is(atom, 'thing') && atom.role === 'record'
          ? ['dict']
          : undefined;
  if (!own || isUnknown(atom) || names.some((name) => !/^(?:str|list|tuple|set|dict|int|float|bool)$/.test(name))) {
    return EITHER;
  }
  // A list stands for tuples and sets too, and a text for paths.
  return names.some((name) => own.includes(name))
    ? own.length === 1 || (names.includes('list') && names.includes('tuple'))
      ? [true]
      : EITHER
    : [false];
}

export function copy(atom: Value[number], isRecord: boolean): Value {
  if (!is(atom, 'thing')) {
    return is(atom, 'list') ? [createList(iterate([atom]))] : [atom];
  }
  const made = createThing(isRecord ? 'record' : atom.role, [], isRecord ? NONE : atom.parents);
  mergeInto(made, [atom]);
  return [made];
}
