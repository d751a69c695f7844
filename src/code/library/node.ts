import { GAP, isKnown } from '../gaps.ts';
import { importNode } from '../modules/node.ts';
import { callLater } from '../run/calls.ts';
import { getNamed, getOutside } from '../run/members.ts';
import { run } from '../run/state.ts';
import { createList, createThing, getField, listOf, setField } from '../values/containers.ts';
import { iterate, textsOf, fromTruth } from '../values/convert.ts';
import type { CallArguments, Closure, Outside, Value } from '../values/types.ts';
import { ABSENT, argument, gather, is, isUnknown, NONE, passing, present, UNKNOWN } from '../values/value.ts';
import { mapItems, toRecord } from './collections.ts';
import { callRest, first, partial, registerCommand, viewEntries } from './helpers.ts';
import { commandLine, environment } from './process.ts';
import { native } from './table.ts';
import type { Builtin, Table } from './table.ts';

export const NODE_VALUES: Table<() => Value> = {
  'process.argv': commandLine,
  'process.env': environment,
  'require.main': () => getNamed([run.loaded.values().next().value], 'module'),
  'process.execPath': () => ['node'],
  'global globalThis': () => [run.globals],
};

export const NODE_FUNCTIONS: Table<Builtin> = {
  require: (given) => gather(textsOf(first(given)), importNode),
  'module.createRequire': () => getOutside(run.globals, 'require'),
  // A CommonJS module is its own default export.
  '%default': (given) =>
    gather(first(given), (module) =>
      is(module, 'thing') && present(getField(module, 'default')).length > 0 ? getField(module, 'default') : [module],
    ),
  'Object.entries': (given) => viewEntries(first(given), (key, value) => listOf([key], value)),
  'Object.values': (given) => viewEntries(first(given), (_, value) => value),
  'Object.{freeze,seal} util.promisify Promise.{resolve,all} structuredClone': first,
  'Array.from': (given) =>
    given.slots.length > 1 ? mapItems(first(given), argument(given, 1)) : [createList(iterate(first(given)))],
  'Array.isArray': (given) => gather(first(given), (atom) => fromTruth(isUnknown(atom) ? undefined : is(atom, 'list'))),
  Map: (given) => toRecord(given, 'map'),
  Promise: (given) => {
    const settled = createThing('record', [['value', NONE]]);
    const resolve = native((passed) => (setField(settled, 'value', first(passed), true), ABSENT));
    callLater(
      () =>
        run.invoke(
          first(given),
          passing(
            resolve,
            native(() => ABSENT),
          ),
        ),
      false,
    );
    return getField(settled, 'value').length > 0 ? getField(settled, 'value') : UNKNOWN;
  },
  setTimeout: (given) => (callRest(given, 0, 1), UNKNOWN),
  'setImmediate queueMicrotask process.nextTick': (given) => (callRest(given, 0), UNKNOWN),
  '{,url.}URL': (given) =>
    gather(textsOf(first(given)), (text) => gather(argument(given, 1), (base) => [joinUrl(text, base)])),
};

export const FUNCTION_METHODS: Table<(closure: Closure, given: CallArguments) => Value> = {
  bind: (closure, given) => partial([{ ...closure, receiver: first(given) }], { slots: given.slots.slice(1) }),
  call: (closure, given) =>
    run.invoke([{ ...closure, receiver: first(given) }], { ...given, slots: given.slots.slice(1) }),
  apply: (closure, given) =>
    gather(iterate(argument(given, 1)), (slots) =>
      run.invoke([{ ...closure, receiver: first(given) }], { ...given, slots }),
    ),
};

/** `program.command('list').action(callback)`. Returns whether the call was that. */
export function registerAction(given: CallArguments, outside: Outside): boolean {
  const names: string[] = [];
  let made = outside.name === 'action' && outside.path.startsWith('commander.') ? outside.parent : undefined;
  for (; made && made.parent?.name !== 'command'; made = made.parent) {
    names.push(...(made.given && made.parent?.name.startsWith('alias') ? textsOf(first(made.given)) : []));
  }
  if (made?.given) {
    registerCommand(first(given), [...names, ...textsOf(first(made.given)).map((usage) => usage.split(' ')[0]!)]);
  }
  return made?.given !== undefined;
}

function joinUrl(text: string, base: Value[number]): string {
  if (typeof base !== 'string' || /^\w+:/.test(text)) {
    return text;
  }
  return isKnown(text + base) && URL.canParse(text, base) ? decodeURI(new URL(text, base).href) : `${base}/${GAP}`;
}
