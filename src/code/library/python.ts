import { GAP, isKnown } from '../gaps.ts';
import { mainModule } from '../modules/load.ts';
import { importPython, runPythonModule, runPythonScript, searchPath } from '../modules/python.ts';
import { recordObstacle } from '../run/deeds.ts';
import { callLater } from '../run/later.ts';
import { getNamed } from '../run/members.ts';
import { moduleScope } from '../run/scopes.ts';
import { frame, run } from '../run/state.ts';
import { setMember } from '../run/store.ts';
import { allValues, argument, first, keyword, passing } from '../values/arguments.ts';
import { itemsOf, iterate, textsOf } from '../values/convert.ts';
import { createList, isOpen, lengthOf, listOf, manyOf, scrambleList, valuesIn } from '../values/lists.ts';
import { createComputed, createThing, entriesOf, getField, setField } from '../values/things.ts';
import type { Bindings, CallArguments, Slot, Thing, Value } from '../values/types.ts';
import { defined, gather, is, NONE, only, orElse, orUnknown, present, sole, union, UNKNOWN } from '../values/value.ts';
import { createParser } from './argparse.ts';
import { callRest, partial } from './callbacks.ts';
import { copyDeep, copyShallow } from './copies.ts';
import { toRecord } from './dictionaries.ts';
import { fileOf } from './files.ts';
import { handOver } from './hand-over.ts';
import { enumerate, filterItems, mapItems, unpack, visitAny } from './lists.ts';
import { createPattern } from './patterns.ts';
import { commandLine, environment, resolvePaths } from './process.ts';
import { getAttribute, hasAttribute, isInstance } from './python-objects.ts';
import { type Builtin, native, type Table } from './table.ts';

const EXECUTOR = 'concurrent.futures.{Thread,Process}PoolExecutor()';

export const PYTHON_VALUES: Table<() => Value> = {
  'sys.argv': commandLine,
  'sys.path': searchPath,
  'os.environ': environment,
  'sys.executable': () => ['python3'],
  'os.sep os.path.sep': () => ['/'],
  'os.pardir os.path.pardir': () => ['..'],
  'typing.TYPE_CHECKING': () => [false],
  'builtins __builtins__': () => [run.globals],
  'sys.modules': () => createComputed('record', (name) => (name === '__main__' ? mainModule() : importPython(name))),
};

export const PYTHON_FUNCTIONS: Table<Builtin> = {
  '%import': (given) => importPython(sole(first(given)) as string, sole(argument(given, 1)) as string | undefined),
  '%importAll': (given) => {
    const { scope } = frame();
    only(first(given), 'outside').forEach((library) => scope.module.stars.add(library));
    only(first(given), 'thing').forEach((module) => importAll(module, scope));
    return NONE;
  },
  'importlib.import_module __import__': (given, { name }) =>
    gather(textsOf(first(given)), (module) =>
      union(importPython(module), name === '__import__' ? importPython(module.split('.')[0]!) : NONE),
    ),
  'importlib.util.spec_from_file_location': (given) => [
    createThing('instance', [
      ['%file', argument(given, 1, 'location')],
      // The module runs when it is made, so its loader is a library that does nothing.
      ['loader', [{ ...run.globals, path: 'logging' }]],
    ]),
  ],
  'importlib.util.module_from_spec': (given) =>
    runFiles(
      gather(first(given), (spec) => (is(spec, 'thing') ? getField(spec, '%file') : UNKNOWN)),
      'module',
    ),
  'runpy.run_path': (given) => runFiles(first(given), '__main__'),
  'runpy.run_module': (given) =>
    gather(textsOf(first(given)), (name) => (isKnown(name) ? [runPythonModule(name) ?? GAP] : importPython(name))),
  exec: (given) => {
    const files = textsOf(first(given)).flatMap((text) => fileOf(text) ?? []);
    recordObstacle('evaluated');
    return runFiles(files, '__main__');
  },
  getattr: (given) => gather(first(given), (atom) => getAttribute(atom, given)),
  hasattr: (given) => gather(first(given), (atom) => hasAttribute(atom, argument(given, 1))),
  setattr: (given) => {
    setMember(first(given), argument(given, 1), argument(given, 2));
    return [null];
  },
  'globals locals vars': (given, { name }) =>
    given.slots.length > 0 ? getNamed(first(given), '__dict__') : listVariables(name === 'globals'),
  len: (given) => lengthOf(iterate(first(given))),
  int: (given) =>
    gather(first(given), (atom) =>
      /^\d{1,9}$/.test(String(atom)) && given.slots.length === 1 ? [Number(atom)] : UNKNOWN,
    ),
  isinstance: (given) => gather(first(given), (atom) => isInstance(atom, argument(given, 1))),
  type: (given) =>
    gather(first(given), (atom) => (is(atom, 'thing') && atom.role === 'instance' ? atom.parents : UNKNOWN)),
  'sorted random.sample': (given) => {
    visitAny(first(given), keyword(given, 'key'));
    return manyOf(itemsOf(first(given)));
  },
  next: (given) => {
    // What is left of a generator no longer starts with its first item.
    only(first(given), 'list').forEach((list) => scrambleList(list));
    return orUnknown(union(itemsOf(first(given)), defined(argument(given, 1))));
  },
  'min max random.choice': (given) => {
    const items = given.slots.length > 1 ? valuesIn(given.slots) : itemsOf(first(given));
    visitAny(manyOf(items), keyword(given, 'key'));
    return orUnknown(union(items, defined(keyword(given, 'default'))));
  },
  range: (given) => {
    const [start, end] =
      given.slots.length === 1 ? [0, sole(first(given))] : [sole(first(given)), sole(argument(given, 1))];
    return given.slots.length < 3 && start !== undefined && start === end ? listOf() : manyOf(UNKNOWN);
  },
  enumerate: (given) => enumerate(first(given), sole(orElse(argument(given, 1, 'start'), [0]))),
  zip: ({ slots }) => zip(slots),
  'itertools.{product,zip_longest}': ({ slots }) => anyTuples(slots),
  map: mapTogether,
  filter: (given) => filterItems(argument(given, 1), first(given)),
  'tqdm.tqdm': (given) => [createList(iterate(first(given)))],
  'asyncio.as_completed concurrent.futures.as_completed': (given) => manyOf(itemsOf(first(given))),
  'collections.deque': (given) =>
    // One with a greatest length drops items from either end.
    present(argument(given, 1, 'maxlen')).length > 0
      ? manyOf(union(itemsOf(first(given)), UNKNOWN))
      : [createList(iterate(first(given)))],
  'dict.fromkeys': (given) => {
    const toPair = native((key) => listOf(first(key), orElse(argument(given, 1), [null])));
    return toRecord(passing(mapItems(first(given), toPair)));
  },
  'collections.defaultdict': (given) => createComputed('record', () => run.invoke(first(given), passing())),
  'types.SimpleNamespace argparse.Namespace': (given) => toRecord(given, 'instance'),
  'collections.namedtuple': (given) => {
    const declared = textsOf(unpack(argument(given, 1))).flatMap((names) => names.split(/[\s,]+/));
    return [{ ...createThing('class'), declared }];
  },
  'dataclasses.field': (given) =>
    orElse(keyword(given, 'default'), run.invoke(orElse(keyword(given, 'default_factory'), UNKNOWN), passing())),
  'copy.copy': (given) => first(given).map((atom) => copyShallow(atom)),
  'copy.deepcopy': (given) => copyDeep(first(given)),
  'dataclasses.asdict': (given) => copyDeep(first(given), 'record'),
  'functools.wraps': () => native(first),
  'functools.{lru_cache,cache,update_wrapper}': (given) =>
    first(given).some((atom) => is(atom, 'closure')) ? first(given) : native(first),
  'typing.cast': (given) => argument(given, 1),
  'asyncio.{run,create_task,ensure_future,wait_for,shield} asyncio.{get,new}_event_loop().run_until_complete contextlib.closing':
    first,
  'asyncio.gather': ({ slots }) => [createList([slots])],
  'functools.partial': (given) => partial(first(given), { ...given, slots: given.slots.slice(1) }),
  'asyncio.to_thread atexit.register': (given) => callRest(given, 0),
  'asyncio.get_{event,running}_loop().run_in_executor': (given) => callRest(given, 1),
  [`${EXECUTOR}.submit`]: (given) => {
    const result = callRest(given, 0);
    const getResult = native(() => orUnknown(result));
    return createComputed('instance', (name) => (name === 'result' ? getResult : UNKNOWN));
  },
  [`${EXECUTOR}.map multiprocessing.{,pool.Thread,dummy.}Pool().{map,imap,imap_unordered}`]: (given) =>
    union(
      callLater(() => mapTogether(given), false),
      manyOf(NONE),
    ),
  'threading.Thread multiprocessing.Process': (given) => {
    const named = toRecord(passing(keyword(given, 'kwargs')))[0] as Thing;
    callLater(
      () => spreadInto(present(argument(given, 1, 'target')), argument(given, 3, 'args'), new Map(entriesOf(named))),
      false,
    );
    return UNKNOWN;
  },
  'os.getenv': (given) => run.invoke(getNamed(environment(), 'get'), given),
  'os.putenv': (given) => {
    setMember(environment(), first(given), argument(given, 1));
    return [null];
  },
  'site.addsitedir': (given) => run.invoke(getNamed(searchPath(), 'append'), given),
  'textwrap.dedent inspect.cleandoc': first,
  're.compile': (given) => createPattern(first(given), allValues(given).length > 1 ? UNKNOWN : ['g']),
  're.{sub,findall}': (given, { name }) => {
    const hasFlags = given.slots.length > (name === 'sub' ? 3 : 2) || given.named !== undefined;
    return run.invoke(getNamed(createPattern(first(given), hasFlags ? UNKNOWN : ['g']), name), {
      slots: given.slots.slice(1),
    });
  },
  'argparse.ArgumentParser': createParser,
  'fire.Fire': (given) => {
    handOver(given.slots.length > 0 ? first(given) : listVariables(true));
    return UNKNOWN;
  },
};

function runFiles(paths: Value, name: string): Value {
  return gather(resolvePaths(paths), (path) => {
    const text = isKnown(path) ? run.launch.read(path) : undefined;
    if (text === undefined) {
      recordObstacle('imported');
      return UNKNOWN;
    }
    return [runPythonScript({ text, path }, name)];
  });
}

function importAll(module: Thing, scope: Bindings): void {
  const own: Thing = { ...createThing('module'), fields: scope.cells };
  entriesOf(module).forEach(([name, value]) => name.startsWith('__') || setField(own, name, value));
  // Which libraries' names came along with it is not known.
  run.modules.forEach(({ stars }) => stars.forEach((library) => scope.module.stars.add(library)));
}

function listVariables(isGlobal: boolean): Value {
  const scope = isGlobal ? moduleScope(frame().scope) : frame().scope;
  return [{ ...createThing('record'), fields: scope.cells }];
}

function mapTogether(given: CallArguments): Value {
  const callWithTuple = native((passed) => spreadInto(first(given), first(passed)));
  return mapItems(zip(given.slots.slice(1)), callWithTuple);
}

function zip(slots: readonly Slot[]): Value {
  const sources = slots.map(({ value }) => iterate(value));
  if (sources.length === 0 || sources.some((layouts) => layouts.length !== 1 || isOpen(layouts[0]!))) {
    return anyTuples(slots);
  }
  const length = Math.min(...sources.map(([own]) => own!.length));
  return listOf(...Array.from({ length }, (_, index) => listOf(...sources.map(([own]) => own![index]!.value))));
}

/** Any number of tuples, each with any item of each source. */
function anyTuples(slots: readonly Slot[]): Value {
  return manyOf(listOf(...slots.map(({ value }) => itemsOf(value))));
}

function spreadInto(callee: Value, items: Value, named?: CallArguments['named']): Value {
  return gather(iterate(items), (slots) => run.invoke(callee, { slots, named }));
}
