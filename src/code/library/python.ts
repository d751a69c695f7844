import { GAP, isKnown } from '../gaps.ts';
import { importPython, runPythonModule, runPythonScript, searchPath } from '../modules/python.ts';
import { callLater, moduleScope } from '../run/calls.ts';
import { recordGap } from '../run/deeds.ts';
import { getNamed, setMember } from '../run/members.ts';
import { frame, run } from '../run/state.ts';
import {
  createList,
  createThing,
  entriesOf,
  getField,
  listOf,
  manyOf,
  setField,
  valuesIn,
} from '../values/containers.ts';
import { itemsOf, iterate, keysOf, textsOf } from '../values/convert.ts';
import type { CallArguments, Bindings, Thing, Value } from '../values/types.ts';
import {
  allValues,
  argument,
  EITHER,
  gather,
  is,
  NONE,
  orElse,
  passing,
  present,
  sole,
  union,
  UNKNOWN,
} from '../values/value.ts';
import { createParser } from './argparse.ts';
import { enumerate, filterItems, mapItems, toRecord, visitAny } from './collections.ts';
import { fileOf } from './files.ts';
import { callRest, first, partial } from './helpers.ts';
import { createPattern } from './patterns.ts';
import { commandLine, environment, resolvePaths } from './process.ts';
import { copy, findOwn, getAttribute, isInstance, isPlain } from './python-objects.ts';
import { native } from './table.ts';
import type { Builtin, Table } from './table.ts';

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
  'sys.modules': () => [
    Object.assign(createThing('record'), {
      missing: (name: string) => (name === '__main__' ? [run.loaded.values().next().value] : importPython(name)),
    }),
  ],
};

export const PYTHON_FUNCTIONS: Table<Builtin> = {
  '%import': (given) => importPython(sole(first(given)) as string, sole(argument(given, 1)) as string | undefined),
  '%importAll': (given) => {
    const { scope } = frame();
    first(given).forEach((module) =>
      is(module, 'outside') ? scope.module.stars.push(module) : is(module, 'thing') && importAll(module, scope),
    );
    return NONE;
  },
  'importlib.import_module __import__': (given, { name }) =>
    gather(textsOf(first(given)), (module) =>
      union(importPython(module), name === '__import__' ? importPython(module.split('.')[0]!) : NONE),
    ),
  'importlib.util.spec_from_file_location': (given) => [
    createThing('instance', [
      ['%file', argument(given, 1, 'location')],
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
    recordGap('evaluated');
    return runFiles(files, '__main__');
  },
  getattr: (given) => gather(first(given), (atom) => getAttribute(atom, given)),
  hasattr: (given) =>
    gather(first(given), (atom) =>
      is(atom, 'thing') && isPlain(atom)
        ? gather(keysOf(argument(given, 1)), (name) => findOwn(atom, name).map((each) => each !== undefined))
        : EITHER,
    ),
  setattr: (given) => (setMember(first(given), argument(given, 1), argument(given, 2)), [null]),
  'globals locals vars': (given, { name }) =>
    given.slots.length > 0 ? getNamed(first(given), '__dict__') : listVariables(name === 'globals'),
  len: (given) =>
    gather(iterate(first(given)), (slots) => (slots.some(({ isMany }) => isMany) ? UNKNOWN : [slots.length])),
  int: (given) =>
    gather(first(given), (atom) =>
      /^\d{1,9}$/.test(String(atom)) && given.slots.length === 1 ? [Number(atom)] : UNKNOWN,
    ),
  isinstance: (given) => gather(first(given), (atom) => isInstance(atom, argument(given, 1))),
  type: (given) =>
    gather(first(given), (atom) => (is(atom, 'thing') && atom.role === 'instance' ? atom.parents : UNKNOWN)),
  'sorted random.sample': (given) => (
    visitAny(first(given), argument(given, -1, 'key')),
    manyOf(itemsOf(first(given)))
  ),
  'min max next random.choice': (given, { name }) => {
    const items = given.slots.length > 1 && name !== 'next' ? valuesIn(given.slots) : itemsOf(first(given));
    visitAny(manyOf(items), argument(given, -1, 'key'));
    const value = union(
      items,
      argument(given, name === 'next' ? 1 : -1, 'default').filter((atom) => atom !== undefined),
    );
    return value.length > 0 ? value : UNKNOWN;
  },
  range: (given) => {
    const [start, end] = (
      given.slots.length === 1 ? [0, sole(first(given))] : [sole(first(given)), sole(argument(given, 1))]
    ) as number[];
    return given.slots.length < 3 && start === end ? listOf() : manyOf(UNKNOWN);
  },
  enumerate: (given) => enumerate(first(given), sole(orElse(argument(given, 1, 'start'), [0]))),
  'zip itertools.{product,zip_longest}': zip,
  map: (given) =>
    mapItems(
      zip({ slots: given.slots.slice(1) }),
      native((pair) => spreadInto(first(given), first(pair))),
    ),
  filter: (given) => filterItems(argument(given, 1), first(given)),
  'collections.deque tqdm.tqdm asyncio.as_completed concurrent.futures.as_completed': (given) => [
    createList(iterate(first(given))),
  ],
  'dict.fromkeys': (given) =>
    toRecord(
      passing(
        mapItems(
          first(given),
          native((key) => listOf(first(key), orElse(argument(given, 1), [null]))),
        ),
      ),
    ),
  'collections.defaultdict': (given) => [
    Object.assign(createThing('record'), { missing: () => run.invoke(first(given), passing()) }),
  ],
  'types.SimpleNamespace argparse.Namespace': (given) => toRecord(given, 'instance'),
  'collections.namedtuple': (given) => {
    const declared = textsOf(
      gather(argument(given, 1), (atom) => (is(atom, 'list') ? itemsOf([atom]) : [atom])),
    ).flatMap((names) => names.split(/[\s,]+/));
    return [{ ...createThing('class'), declared }];
  },
  'dataclasses.field': (given) =>
    orElse(
      argument(given, -1, 'default'),
      run.invoke(orElse(argument(given, -1, 'default_factory'), UNKNOWN), passing()),
    ),
  'copy.{copy,deepcopy} dataclasses.asdict': (given, { name }) =>
    gather(first(given), (atom) => copy(atom, name === 'asdict')),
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
    return [
      Object.assign(createThing('instance'), {
        missing: (name: string) => (name === 'result' ? native(() => (result.length > 0 ? result : UNKNOWN)) : UNKNOWN),
      }),
    ];
  },
  [`${EXECUTOR}.map multiprocessing.{,pool.Thread,dummy.}Pool().{map,imap,imap_unordered}`]: (given, outside) =>
    union(
      callLater(() => PYTHON_FUNCTIONS['map']!(given, outside), false),
      manyOf(NONE),
    ),
  'threading.Thread multiprocessing.Process': (given) => {
    const named = toRecord(passing(argument(given, -1, 'kwargs')))[0] as Thing;
    callLater(
      () => spreadInto(present(argument(given, 1, 'target')), argument(given, 3, 'args'), new Map(entriesOf(named))),
      false,
    );
    return UNKNOWN;
  },
  'os.getenv': (given) => run.invoke(getNamed(environment(), 'get'), given),
  'os.putenv': (given) => (setMember(environment(), first(given), argument(given, 1)), [null]),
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
  'fire.Fire': (given) => (run.library.escape(given.slots.length > 0 ? first(given) : listVariables(true)), UNKNOWN),
};

function runFiles(paths: Value, name: string): Value {
  return gather(resolvePaths(paths), (path) => {
    const text = isKnown(path) ? run.launch.read(path) : undefined;
    return text === undefined ? (recordGap('imported'), UNKNOWN) : [runPythonScript({ text, path }, name)];
  });
}

function importAll(module: Thing, scope: Bindings): void {
  const own: Thing = { ...createThing('module'), fields: scope.cells };
  entriesOf(module).forEach(([name, value]) => name.startsWith('__') || setField(own, name, value));
  scope.module.stars.push(
    ...[...run.modules.values()].flatMap(({ stars }) => stars).filter((star) => !scope.module.stars.includes(star)),
  );
}

function listVariables(isGlobal: boolean): Value {
  const scope = isGlobal ? moduleScope(frame().scope) : frame().scope;
  return [{ ...createThing('record'), fields: scope.cells }];
}

function zip({ slots }: CallArguments, outside?: { name: string }): Value {
  const sources = slots.map(({ value }) => iterate(value));
  const isExact =
    (outside?.name ?? 'zip') === 'zip' &&
    sources.every((layouts) => layouts.length === 1 && layouts[0]!.every(({ isMany }) => !isMany));
  if (!isExact || sources.length === 0) {
    return manyOf(listOf(...sources.map((layouts) => gather(layouts, valuesIn))));
  }
  const length = Math.min(...sources.map(([own]) => own!.length));
  return listOf(...Array.from({ length }, (_, index) => listOf(...sources.map(([own]) => own![index]!.value))));
}

function spreadInto(callee: Value, items: Value, named?: CallArguments['named']): Value {
  return gather(iterate(items), (slots) => run.invoke(callee, { slots, named }));
}
