import { GAP, isGap, isKnown } from '../gaps.ts';
import {
  changeList,
  createThing,
  entriesOf,
  fieldCell,
  getField,
  manyOf,
  scrambleList,
  setField,
  valuesIn,
} from '../values/containers.ts';
import { itemsOf, iterate, keysOf, markOf, step } from '../values/convert.ts';
import type { Atom, Closure, List, Outside, Thing, Value } from '../values/types.ts';
import { ABSENT, gather, is, NONE, orElse, passing, present, slotAt, sole, union, UNKNOWN } from '../values/value.ts';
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
    return isIndex
      ? getIndex(owner, key)
      : (run.library.member(owner, String(key), isCalled) ??
          (typeof owner === 'string' ? partOf(owner, key) : UNKNOWN));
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
  const kept = value.includes(undefined) ? value.filter((atom) => atom !== undefined) : value;
  return kept.length === 0 && value.length > 0 ? UNKNOWN : kept;
}

function getFromThing(thing: Thing, name: string, isItem: boolean, isCalled: boolean): Value {
  const isData = thing.role === 'record' || thing.role === 'map';
  if (isPython() ? isData && !isItem : thing.role === 'map') {
    return run.library.member(thing, name) ?? UNKNOWN;
  }
  if (isPython() && isItem && present(findInherited(thing.parents, '__getitem__')).length > 0) {
    return run.invoke(getNamed([thing], '__getitem__'), passing([name]));
  }
  let value = thing.role === 'class' ? ABSENT : bindAll(getField(thing, name), thing, isPython());
  if (value.includes(undefined)) {
    value = orElse(value, bindAll(findInherited(thing.role === 'class' ? [thing] : thing.parents, name), thing));
  }
  if (value.includes(undefined)) {
    value = orElse(value, findMissing(thing, name));
  }
  // A method that a base such as `dict` supplies may do anything with the instance.
  if (isCalled && thing.parents.length > 0 && thing.role === 'instance' && value.every((atom) => atom === undefined)) {
    run.library.escape([thing]);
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
  const isCertain = isKnown(name) && classes.length > 1 && found.some((atom) => atom !== undefined);
  return classes.length === 0 ? ABSENT : isCertain ? found.filter((atom) => atom !== undefined) : found;
}

/** Ties methods to the object that they are taken from, and calls getters. */
function bindAll(value: Value, thing: Thing, isPlain = false): Value {
  if (isPlain || !value.some((atom) => is(atom, 'closure'))) {
    return value;
  }
  const receiver = thing.receiver ?? [thing];
  const isClass = thing.role === 'class';
  return gather(value, (atom) => {
    if (
      !is(atom, 'closure') ||
      atom.role === 'static' ||
      atom.receiver ||
      (isClass && isPython() && atom.role !== 'class')
    ) {
      return [atom];
    }
    const classes =
      atom.role === 'class' && !isClass ? gather(receiver, (own) => (is(own, 'thing') ? own.parents : NONE)) : receiver;
    const bound: Closure = { ...atom, receiver: classes };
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
  const outside = step(owner.depth > 24 ? owner.parent! : owner, name);
  return run.library.find(outside) ?? [outside];
}

export function ownFields(owner: Closure | Outside): Thing {
  if (owner.kind === 'outside') {
    return (owner.own ??= createThing('instance'));
  }
  return (owner.shared.own ??= createThing('instance', [['prototype', [createThing('class')]]]));
}

export function setMember(object: Value, key: Value, value: Value): void {
  const owners = present(object);
  const names = keysOf(key);
  const isWeak = owners.length > 1 || names.length > 1;
  for (const owner of owners) {
    if (is(owner, 'list')) {
      setIndex(owner, isWeak ? undefined : sole(key), value);
    } else if (is(owner, 'thing') || is(owner, 'closure') || is(owner, 'outside')) {
      names.forEach((name) => setField(is(owner, 'thing') ? owner : ownFields(owner), name, value, isWeak));
    }
    // A library or an unknown object may do anything with what it is given.
    const isOpaque =
      typeof owner === 'string' ||
      (is(owner, 'outside') && owner.depth > 0 && (!owner.sdk || value.some((atom) => is(atom, 'closure'))));
    if (isOpaque) {
      run.library.escape(value);
    }
  }
}

function setIndex(list: List, index: Atom, value: Value): void {
  if (typeof index !== 'number') {
    scrambleList(list, value);
    return;
  }
  changeList(list, (slots) => {
    const at = index < 0 ? slots.length + index : index;
    const isPlaced =
      at >= 0 &&
      at < slots.length &&
      !(index < 0 ? slots.slice(at) : slots.slice(0, at + 1)).some(({ isMany }) => isMany);
    return [isPlaced ? slots.with(at, { value }) : [{ value: union(valuesIn(slots), value), isMany: true }]];
  });
}

/** Copies the entries of dictionaries, or of lists of pairs, into a thing. */
export function mergeInto(target: Thing, sources: Value, isWeak = false): void {
  const given = present(sources);
  for (const source of given) {
    const mayMiss = isWeak || sources.length > 1;
    if (is(source, 'thing')) {
      target.missing ??= source.role === 'record' ? source.missing : undefined;
      for (const [key, value] of entriesOf(source)) {
        setField(
          target,
          key,
          value.filter((atom) => atom !== undefined),
          mayMiss || value.includes(undefined),
        );
      }
    } else if (is(source, 'list')) {
      const layouts = iterate([source]);
      for (const { value, isMany } of layouts.flat()) {
        const keys = keysOf(getMember(value, [0], true));
        keys.forEach((key) =>
          setField(target, key, getMember(value, [1], true), mayMiss || isMany || layouts.length + keys.length > 2),
        );
      }
    } else if (typeof source === 'string' || is(source, 'outside')) {
      setField(target, GAP, is(source, 'outside') && source.sdk ? [step(source, GAP)] : itemsOf([source]));
    }
  }
}
