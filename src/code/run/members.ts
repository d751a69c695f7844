import { isGap, isKnown } from '../gaps.ts';
import { passing } from '../values/arguments.ts';
import { iterate, keysOf, markOf, stepInto } from '../values/convert.ts';
import { manyOf, slotAt, valuesIn } from '../values/lists.ts';
import { createThing, fieldCell, getField, isDictionary, parentsOf, setField } from '../values/things.ts';
import type { Atom, Closure, List, Outside, Thing, Value } from '../values/types.ts';
import { ABSENT, defined, gather, is, isMissing, NONE, orElse, present, union, UNKNOWN } from '../values/value.ts';
import { read } from './cells.ts';
import { isPython, run } from './state.ts';

/** An attribute or, with `isItem`, an item. JavaScript does not tell the two apart. */
export function getMember(object: Value, key: Value, isItem = false, isCalled = false): Value {
  const owners = present(object);
  if (owners.length === 0 && object.length > 0) {
    return isPython() ? UNKNOWN : ABSENT;
  }
  const found = gather(owners, (owner) => gather(key, (name) => getOne(owner, name, isItem, isCalled)));
  return isPython() || owners === object ? found : union(found, ABSENT);
}

export function getNamed(object: Value, name: string): Value {
  return getMember(object, [name]);
}

function getOne(owner: Atom, key: Atom, isItem: boolean, isCalled: boolean): Value {
  const isIndex = isItem || (!isPython() && (typeof key !== 'string' || isGap(key)));
  if (is(owner, 'list') || typeof owner === 'string') {
    if (isIndex) {
      return getIndex(owner, key);
    }
    return (
      run.library.member(owner, String(key), isCalled) ?? (typeof owner === 'string' ? partOf(owner, key) : UNKNOWN)
    );
  }
  return gather(keysOf([key]), (name) => {
    if (is(owner, 'outside')) {
      return getOutside(owner, isItem && (isPython() || typeof key === 'number') ? '[]' : name);
    }
    if (is(owner, 'closure')) {
      return run.library.member(owner, name) ?? orElse(getField(ownFields(owner), name), UNKNOWN);
    }
    if (is(owner, 'thing')) {
      return getFromThing(owner, name, isItem, isCalled);
    }
    return UNKNOWN;
  });
}

function getIndex(owner: List | string, key: Atom): Value {
  if (typeof owner === 'string' && !isKnown(owner)) {
    return partOf(owner, key);
  }
  const found = gather(iterate([owner]), (slots) => {
    if (typeof key !== 'number') {
      return union(valuesIn(slots), ABSENT);
    }
    return key < 0 ? slotAt(slots.toReversed(), -key - 1) : slotAt(slots, key);
  });
  return isPython() ? withoutMissing(found) : found;
}

/** A part of unknown data. A file's content stays marked, but for the parts that are plainly no secret. */
function partOf(owner: string, key: Atom): Value {
  const isPlain =
    typeof key === 'string' && /region|name$|id$|mode|current|language|endpoint|format|version|length/i.test(key);
  return isPlain ? UNKNOWN : [markOf([owner])];
}

// Python raises an error there. If nothing else is left, the tracer has missed something.
function withoutMissing(value: Value): Value {
  const kept = value.includes(undefined) ? defined(value) : value;
  return kept.length === 0 && value.length > 0 ? UNKNOWN : kept;
}

function getFromThing(thing: Thing, name: string, isItem: boolean, isCalled: boolean): Value {
  if (isPython() ? isDictionary(thing) && !isItem : thing.role === 'map') {
    return run.library.member(thing, name) ?? UNKNOWN;
  }
  if (isPython() && isItem && inherits(thing, '__getitem__')) {
    return run.invoke(getNamed([thing], '__getitem__'), passing([name]));
  }
  const own = thing.role === 'class' ? ABSENT : getField(thing, name);
  // Python binds only the functions that it finds in a class.
  let value = isPython() ? own : bindAll(own, thing);
  if (value.includes(undefined)) {
    value = orElse(value, bindAll(findInherited(thing.role === 'class' ? [thing] : thing.parents, name), thing));
  }
  if (value.includes(undefined)) {
    value = orElse(value, findMissing(thing, name));
  }
  // A method that a base such as `dict` supplies may do anything with the instance.
  if (isCalled && thing.parents.length > 0 && thing.role === 'instance' && isMissing(value)) {
    run.library.handOver([thing]);
  }
  return isPython() ? withoutMissing(value) : value;
}

function findMissing(thing: Thing, name: string): Value {
  if (thing.missing) {
    const made = thing.missing(name);
    // A default dictionary keeps what it makes.
    if (made.some((atom) => is(atom, 'list') || is(atom, 'thing')) && thing.role === 'record') {
      setField(thing, name, made, true);
    }
    return made;
  }
  if (name === '__dict__' || name === 'prototype') {
    return [name === 'prototype' ? thing : { ...thing, role: 'record' }];
  }
  if (name === '__class__') {
    return thing.parents;
  }
  if (name === '__subclasses__') {
    return [{ kind: 'native', call: () => manyOf(present(getField(thing, '%subclasses'))) }];
  }
  if (!isPython() && name in Object.prototype) {
    return thing.role === 'instance' && name === 'constructor' ? thing.parents : UNKNOWN;
  }
  const base = thing.role === 'class' ? NONE : findOutsideBases(thing);
  if (base.length > 0 && name[0] !== '%') {
    return getNamed(base, name);
  }
  const fallback = isPython() ? present(findInherited(thing.parents, '__getattr__')) : NONE;
  return fallback.length > 0 ? run.invoke(bindAll(fallback, thing), passing([name])) : ABSENT;
}

/** For an instance of a class that extends a library's, the part that the library made. */
function findOutsideBases(thing: Thing): Value {
  return gather(thing.receiver ?? [thing], (own) => (is(own, 'thing') ? present(read(fieldCell(own, '%base'))) : NONE));
}

/** Looks a name up in classes and their bases. With several bases, any of them may be the one that counts. */
export function findInherited(classes: Value, name: string, depth = 0): Value {
  const found = gather(classes, (type) => {
    if (!is(type, 'thing') || depth > 20) {
      return ABSENT;
    }
    const own = getField(type, name);
    return own.includes(undefined) ? orElse(own, findInherited(type.parents, name, depth + 1)) : own;
  });
  const isCertain = isKnown(name) && classes.length > 1 && !isMissing(found);
  return classes.length === 0 ? ABSENT : isCertain ? defined(found) : found;
}

export function inherits(thing: Thing, name: string): boolean {
  return present(findInherited(thing.parents, name)).length > 0;
}

/** Ties methods to the object that they are taken from, and calls getters. */
function bindAll(value: Value, thing: Thing): Value {
  if (!value.some((atom) => is(atom, 'closure'))) {
    return value;
  }
  const receiver = thing.receiver ?? [thing];
  const isClass = thing.role === 'class';
  return gather(value, (atom) => {
    if (!is(atom, 'closure') || atom.receiver || atom.role === 'static') {
      return [atom];
    }
    if (isClass && isPython() && atom.role !== 'class') {
      return [atom];
    }
    const bound = { ...atom, receiver: atom.role === 'class' && !isClass ? parentsOf(receiver) : receiver };
    return atom.role === 'getter' ? run.invoke([bound], passing()) : [bound];
  });
}

export function getOutside(owner: Outside, name: string): Value {
  if (name === 'default' || (name === 'promises' && owner.path === 'fs')) {
    return [owner];
  }
  if (owner.depth > 12 && !owner.sdk) {
    return UNKNOWN;
  }
  const fields = ownFields(owner);
  const known = fields.fields.get(`%${name}`);
  const made = known?.value ?? createMember(owner, name);
  if (!known) {
    fieldCell(fields, `%${name}`).value = made;
  }
  // Most attributes of a library are never assigned, and need no cell.
  return fields.fields.has(name) || fields.other.value.length > 0 ? orElse(getField(fields, name), made) : made;
}

function createMember(owner: Outside, name: string): Value {
  // A chain that grows in a loop stays where it is.
  const outside = stepInto(owner.depth > 24 ? owner.parent! : owner, name);
  return run.library.find(outside) ?? [outside];
}

/** The attributes that were assigned to a function or to something of a library. */
export function ownFields(owner: Closure | Outside): Thing {
  if (owner.kind === 'outside') {
    return (owner.own ??= createThing('instance'));
  }
  return (owner.shared.own ??= createThing('instance', [['prototype', [createThing('class')]]]));
}
