import type { Class } from '../syntax/form.ts';
import { ANY_ARGUMENTS, argument, passing } from '../values/arguments.ts';
import { createThing, entriesOf, setField } from '../values/things.ts';
import type { Bindings, CallArguments, Closure, Thing, Value } from '../values/types.ts';
import { gather, is, isObject, NONE, only, orElse, present, union, UNKNOWN } from '../values/value.ts';
import { createCell, read } from './cells.ts';
import { postpone } from './later.ts';
import { findInherited, getNamed, inherits, ownFields } from './members.ts';
import { createScope, declare } from './scopes.ts';
import { isPython, run } from './state.ts';

// Bases that never call a subclass's methods.
const PASSIVE = /^(?:object|dict|list|str|int|(?:abc|typing\w*|enum|pydantic)\..*|.*(?:Error|Exception|Warning))$/;
// Special methods that are followed where they are used.
const FOLLOWED = /^__(?:init|post_init|new|call|enter|aenter|getattr|getitem|init_subclass)__$/;

export function defineClass({ bases, names, fields, body }: Class, scope: Bindings): Value {
  const type = createThing('class', [], present(gather(bases, (base) => run.evaluate(base, scope))));
  const holder = createScope(scope, []);
  declare(holder, '%class', [type]);
  const inside: Bindings = { ...createScope(holder, names), isClass: true };
  run.evaluate(body, inside);
  type.declared = fields;
  const isEnum = isEnumeration(listLineage([type]));
  for (const name of names) {
    const value = read(inside.cells.get(name)!);
    const isMember = isEnum && !value.some((atom) => is(atom, 'closure'));
    const entries = [
      ['%member', NONE],
      ['%unique', NONE],
      ['name', [name]],
      ['value', value],
    ] as const;
    type.fields.set(name, createCell(isMember ? [createThing('instance', entries, [type])] : value));
  }
  only(type.parents, 'thing').forEach((base) => setField(base, '%subclasses', [type], true));
  const hooks = only(findInherited(type.parents, '__init_subclass__'), 'closure');
  run.invoke(hooks, { slots: [{ value: [type] }], more: UNKNOWN });
  // A test runner finds these classes by itself.
  if (type.parents.some((base) => is(base, 'outside') && base.path.endsWith('TestCase'))) {
    postpone(
      () => true,
      () => run.library.handOver([type]),
    );
  }
  return [type];
}

export function construct(callee: Thing | Closure, given: CallArguments): Value {
  const types = callee.kind === 'closure' ? getNamed([ownFields(callee)], 'prototype') : [callee];
  const instance = createThing('instance', [], types);
  const plain = { ...given, isNew: false };
  const lineage = listLineage(types);
  if (isEnumeration(lineage)) {
    return gather(entriesOf(callee as Thing), ([, value]) => only(value, 'thing'));
  }
  // Until a constructor calls it with other arguments, a library's class is taken to get these.
  const libraries = lineage.filter((type) => !is(type, 'thing') && !(is(type, 'outside') && PASSIVE.test(type.path)));
  if (libraries.length > 0) {
    setField(instance, '%base', run.invoke(libraries, given));
  }
  const classes = only(lineage, 'thing').toReversed();
  for (const { fields } of classes) {
    const [setFields] = only(fields.get('%fields')?.value ?? NONE, 'closure');
    if (setFields) {
      run.invoke([{ ...setFields, receiver: [instance] }], passing());
    }
  }
  const made =
    callee.kind === 'closure'
      ? run.invoke([{ ...callee, receiver: [instance] }], plain)
      : initialise(instance, classes, plain);
  const methods = classes
    .flatMap((type) => entriesOf(type))
    .filter(([name]) => (libraries.length > 0 || /^__\w+__$/.test(name)) && !FOLLOWED.test(name));
  const isSdk = libraries.every((type) => is(type, 'outside') && type.sdk);
  postponeMethods(
    methods.filter(([name]) => !isSdk || name.startsWith('__')),
    instance,
  );
  return union([instance], made.filter(isObject));
}

function initialise(instance: Thing, classes: Thing[], given: CallArguments): Value {
  const call = (name: string, passed: CallArguments) =>
    inherits(instance, name) ? run.invoke(getNamed([instance], name), passed) : undefined;
  const made = isPython() ? (call('__new__', given) ?? NONE) : NONE;
  const result = call(isPython() ? '__init__' : 'constructor', given);
  if (!result) {
    const declared = [...new Set(classes.flatMap((type) => type.declared ?? []))];
    for (const [index, name] of declared.entries()) {
      setField(instance, name, orElse(argument(given, index, name), findInherited(instance.parents, name)));
    }
    // An exception, say, keeps its arguments where they cannot be followed.
    run.library.handOver(declared.length === 0 ? given.slots.flatMap(({ value }) => value) : NONE);
    given.named?.forEach((value, name) => declared.includes(name) || setField(instance, name, value));
    call('__post_init__', passing());
  }
  return union(made, result ?? NONE);
}

/** The classes and all their bases, nearest first. */
export function listLineage(types: Value): Value {
  const all = new Set(types);
  for (const type of all) {
    (is(type, 'thing') ? type.parents : NONE).forEach((parent) => all.add(parent));
  }
  return present([...all]);
}

function isEnumeration(lineage: Value): boolean {
  return lineage.some((type) => is(type, 'outside') && type.path.startsWith('enum.'));
}

/** Methods that the language or a library calls by itself. */
function postponeMethods(methods: Array<[string, Value]>, instance: Thing): void {
  for (const method of methods.flatMap(([, value]) => only(value, 'closure'))) {
    postpone(
      () => !method.shared.isCalled,
      () => run.invoke([{ ...method, receiver: [instance] }], ANY_ARGUMENTS),
    );
  }
}
