import { GAP, isKnown } from '../gaps.ts';
import { mainModule } from '../modules/load.ts';
import { importNode } from '../modules/node.ts';
import { callLater } from '../run/later.ts';
import { getNamed, getOutside } from '../run/members.ts';
import { run } from '../run/state.ts';
import { argument, first, passing } from '../values/arguments.ts';
import { fromTruth, iterate, textsOf } from '../values/convert.ts';
import { createList, listOf } from '../values/lists.ts';
import { createThing, getField, setField } from '../values/things.ts';
import type { Atom, CallArguments, Closure, Value } from '../values/types.ts';
import { ABSENT, gather, is, isUnknown, NONE, orUnknown, present, UNKNOWN } from '../values/value.ts';
import { callRest, partial } from './callbacks.ts';
import { copyDeep } from './copies.ts';
import { toRecord, viewEntries } from './dictionaries.ts';
import { mapItems } from './lists.ts';
import { commandLine, environment } from './process.ts';
import { type Builtin, native, type Table } from './table.ts';

export const NODE_VALUES: Table<() => Value> = {
  'process.argv': commandLine,
  'process.env': environment,
  'require.main': () => getNamed(mainModule(), 'module'),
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
  'Object.{freeze,seal} util.promisify Promise.{resolve,all}': first,
  structuredClone: (given) => copyDeep(first(given)),
  'Array.from': (given) =>
    given.slots.length > 1 ? mapItems(first(given), argument(given, 1)) : [createList(iterate(first(given)))],
  'Array.isArray': (given) => gather(first(given), (atom) => fromTruth(isUnknown(atom) ? undefined : is(atom, 'list'))),
  Map: (given) => toRecord(given, 'map'),
  Promise: (given) => {
    const settled = createThing('record', [['value', NONE]]);
    const resolve = native((passed) => {
      setField(settled, 'value', first(passed), true);
      return ABSENT;
    });
    const reject = native(() => ABSENT);
    callLater(() => run.invoke(first(given), passing(resolve, reject)), false);
    return orUnknown(getField(settled, 'value'));
  },
  setTimeout: (given) => schedule(given, 1),
  'setImmediate queueMicrotask process.nextTick': (given) => schedule(given, 0),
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

function schedule(given: CallArguments, skipped: number): Value {
  callRest(given, 0, skipped);
  return UNKNOWN;
}

function joinUrl(text: string, base: Atom): string {
  if (typeof base !== 'string' || /^\w+:/.test(text)) {
    return text;
  }
  return isKnown(text + base) && URL.canParse(text, base) ? decodeURI(new URL(text, base).href) : `${base}/${GAP}`;
}
