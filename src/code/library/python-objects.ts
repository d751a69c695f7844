import { GAP } from '../gaps.ts';
import { findInherited, getMember } from '../run/members.ts';
import { argument } from '../values/arguments.ts';
import { keysOf } from '../values/convert.ts';
import { getField } from '../values/things.ts';
import type { Atom, CallArguments, Thing, Value } from '../values/types.ts';
import {
  ABSENT,
  defined,
  EITHER,
  gather,
  is,
  isMissing,
  isUnknown,
  NONE,
  orElse,
  union,
  UNKNOWN,
} from '../values/value.ts';
import { unpack } from './lists.ts';

/** Whether all its attributes can be seen. */
export function isPlain(thing: Thing): boolean {
  return (
    !thing.missing &&
    thing.role === 'instance' &&
    isMissing(findOwn(thing, '__getattr__')) &&
    isMissing(findOwn(thing, '%base'))
  );
}

function findOwn(thing: Thing, name: string): Value {
  return orElse(getField(thing, name), findInherited(thing.parents, name));
}

export function getAttribute(owner: Atom, given: CallArguments): Value {
  const fallback = defined(argument(given, 2));
  return gather(keysOf(argument(given, 1)), (name) => {
    const found = is(owner, 'thing') && isPlain(owner) ? findOwn(owner, name) : union(UNKNOWN, ABSENT);
    return union(
      !isMissing(found) || fallback.length === 0 ? getMember([owner], [name]) : NONE,
      found.includes(undefined) ? fallback : NONE,
    );
  });
}

export function hasAttribute(owner: Atom, names: Value): Value {
  return is(owner, 'thing') && isPlain(owner)
    ? gather(keysOf(names), (name) => findOwn(owner, name).map((each) => each !== undefined))
    : EITHER;
}

export function isInstance(atom: Atom, types: Value): Value {
  const names = unpack(types).map((type) => (is(type, 'outside') ? type.path : GAP));
  if (isUnknown(atom) || names.some((name) => !/^(?:str|list|tuple|set|dict|int|float|bool)$/.test(name))) {
    return EITHER;
  }
  if (typeof atom === 'string') {
    return [names.includes('str')];
  }
  if (!is(atom, 'list')) {
    return is(atom, 'thing') && atom.role === 'record' ? [names.includes('dict')] : EITHER;
  }
  // A list stands for tuples and sets too.
  if (names.includes('list') && names.includes('tuple')) {
    return [true];
  }
  return names.some((name) => /^(?:list|tuple|set)$/.test(name)) ? EITHER : [false];
}
