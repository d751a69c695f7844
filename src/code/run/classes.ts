import { createThing, entriesOf, setField } from '../values/containers.ts';
import type { CallArguments, Closure, Thing, Value } from '../values/types.ts';
import { ANY_ARGUMENTS, argument, gather, is, NONE, orElse, passing, present, union } from '../values/value.ts';
import { findInherited, getNamed, ownFields } from './members.ts';
import { frame, isPython, run } from './state.ts';

// Bases that never call a subclass's methods.
const PASSIVE = /^(?:object|dict|list|str|int|(?:abc|typing\w*|enum|pydantic)\..*|.*(?:Error|Exception|Warning))$/;
// Special methods that are followed where they are used.
const FOLLOWED = /^__(?:init|post_init|new|call|enter|aenter|getattr|getitem|init_subclass)__$/;

export function construct(callee: Thing | Closure, given: CallArguments): Value {
  const types = callee.kind === 'closure' ? getNamed([ownFields(callee)], 'prototype') : [callee];
  const instance = createThing('instance', [], types);
  const plain = { ...given, isNew: false };
  const lineage = listLineage(types);
  if (lineage.some((type) => is(type, 'outside') && type.path.startsWith('enum.'))) {
    return gather(entriesOf(callee as Thing), ([, value]) => value.filter((atom) => is(atom, 'thing')));
  }
  // Until a constructor calls it with other arguments, a library's class is taken to get these.
  const libraries = lineage.filter((type) => !is(type, 'thing') && !(is(type, 'outside') && PASSIVE.test(type.path)));
  if (libraries.length > 0) {
    setField(instance, '%base', run.invoke(libraries, given));
  }
  const classes = lineage.filter((type) => is(type, 'thing')).toReversed();
  for (const { fields } of classes) {
    run.invoke(
      (fields.get('%fields')?.value ?? NONE).map((atom) =>
        is(atom, 'closure') ? { ...atom, receiver: [instance] } : atom,
      ),
      passing(),
    );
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
  return union(
    [instance],
    made.filter((atom) => typeof atom === 'object' && atom !== null),
  );
}

function initialise(instance: Thing, classes: Thing[], given: CallArguments): Value {
  const call = (name: string, passed: CallArguments) =>
    present(findInherited(instance.parents, name)).length > 0
      ? run.invoke(getNamed([instance], name), passed)
      : undefined;
  const made = isPython() ? (call('__new__', given) ?? NONE) : NONE;
  const result = call(isPython() ? '__init__' : 'constructor', given);
  if (!result) {
    const declared = [...new Set(classes.flatMap((type) => type.declared ?? []))];
    for (const [index, name] of declared.entries()) {
      setField(instance, name, orElse(argument(given, index, name), findInherited(instance.parents, name)));
    }
    // An exception, say, keeps its arguments where they cannot be followed.
    run.library.escape(declared.length === 0 ? given.slots.flatMap(({ value }) => value) : NONE);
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

/** Methods that the language or a library calls by itself. */
function postponeMethods(methods: Array<[string, Value]>, instance: Thing): void {
  const frames = [{ ...frame(), closure: undefined }];
  for (const method of methods.flatMap(([, value]) => value).filter((atom) => is(atom, 'closure'))) {
    run.postponed.push({
      isDue: () => !method.shared.isCalled,
      call: () => ((run.frames = frames), run.invoke([{ ...method, receiver: [instance] }], ANY_ARGUMENTS)),
    });
  }
}
