import { GAP, isGap } from '../gaps.ts';
import { getMember } from '../run/members.ts';
import { isPython, type Library, run } from '../run/state.ts';
import { allValues, argument, first } from '../values/arguments.ts';
import { markOf, stepInto } from '../values/convert.ts';
import { layoutsOf, lengthOf } from '../values/lists.ts';
import type { Atom, CallArguments, Outside, Value } from '../values/types.ts';
import { is, present, union } from '../values/value.ts';
import { registerAction } from './callbacks.ts';
import { RECORD_METHODS } from './dictionaries.ts';
import { FILE_FUNCTIONS, PATH_METHODS, reveal } from './files.ts';
import { handOver, handOverCallbacks } from './hand-over.ts';
import { HELPERS } from './helpers.ts';
import { changeAnyhow, LIST_METHODS, VISITING_METHODS } from './lists.ts';
import { FUNCTION_METHODS, NODE_FUNCTIONS, NODE_VALUES } from './node.ts';
import { NODE_PROGRAMS, PYTHON_PROGRAMS, runThroughLibrary } from './programs.ts';
import { PYTHON_FUNCTIONS, PYTHON_VALUES } from './python.ts';
import { sendRequest } from './requests.ts';
import { callSdk } from './sdks.ts';
import { index, native } from './table.ts';
import { TEXT_METHODS, TEXT_PROPERTIES } from './texts.ts';

const functions = {
  python: index(HELPERS, FILE_FUNCTIONS, PYTHON_PROGRAMS, PYTHON_FUNCTIONS),
  javascript: index(HELPERS, FILE_FUNCTIONS, NODE_PROGRAMS, NODE_FUNCTIONS),
};
const values = { python: index(PYTHON_VALUES), javascript: index(NODE_VALUES) };
const textMethods = index(TEXT_METHODS, PATH_METHODS);
const textProperties = index(TEXT_PROPERTIES);
const visitingMethods = index(VISITING_METHODS);
const listMethods = index(LIST_METHODS);
const recordMethods = index(RECORD_METHODS);
const functionMethods = index(FUNCTION_METHODS);

const PRINTS =
  /^(?:print|pprint|logging|loguru|rich|console|(?:sys|process)\.std(?:out|err)|(?:click|typer)\.s?echo|(?:json|yaml)\.(?:safe_)?dump)(?=$|[.(])/;
// These only look at what they are given.
const INERT =
  /^(?:\w*(?:Error|Exception|Warning)|repr|float|bytes|abs|round|sum|any|all|id|hash|dir|format|input|callable|issubclass|json|yaml|csv|re|time|datetime|math|statistics|textwrap|warnings|traceback|typing|hashlib|hmac|base64|uuid|tabulate|urllib\.parse|os\.path|collections\.Counter|JSON|Math|Date|Number|Buffer|crypto|querystring|path|util\.(?:inspect|format)|URLSearchParams|parseInt|encodeURIComponent|Object\.hasOwn)(?=$|[.(])/;
const STANDARD =
  /^(?:os|sys|io|argparse|subprocess|pathlib|shutil|shlex|collections|functools|itertools|dataclasses|enum|abc|copy|random|string|socket|ssl|http|urllib|tempfile|threading|concurrent|asyncio|contextlib|configparser|platform|importlib|ipaddress|decimal|glob|signal|requests|__future__)\.$/;

export const library: Library = {
  find: ({ path }) => values[run.launch.language](path)?.(),
  // A name that ends in a dot is a module's.
  knows: (path) =>
    path.endsWith('.')
      ? STANDARD.test(path) || INERT.test(path) || PRINTS.test(path)
      : functions[run.launch.language](path) !== undefined,
  call,
  member,
  handOver,
};

function call(outside: Outside, given: CallArguments): Value {
  const { path, name, parent, sdk } = outside;
  const known = functions[run.launch.language](path);
  if (known) {
    return known(given, outside);
  }
  if (!isPython() && parent && /^(?:bind|call)$/.test(name) && (sdk || library.knows(parent.path))) {
    return name === 'bind' ? [parent] : call(parent, { slots: given.slots.slice(1) });
  }
  if (sdk) {
    return callSdk(outside, given);
  }
  const passed = allValues(given);
  const sent = sendRequest(given, outside);
  if (sent) {
    return sent;
  }
  if (PRINTS.test(path) || INERT.test(path) || name === 'Request') {
    reveal(PRINTS.test(path) ? passed : []);
    handOverCallbacks(given);
  } else if (!registerAction(given, outside)) {
    runThroughLibrary(given, path);
    handOver(passed);
  }
  // What it gives may be an object whose methods are known by their path.
  const mark = markOf(passed);
  return mark !== GAP || outside.depth > 10 || (INERT.test(path) && name !== 'Request')
    ? [mark]
    : [{ ...stepInto(outside, '()'), given }];
}

function member(atom: Atom, name: string, isCalled = false): Value | undefined {
  if (is(atom, 'list')) {
    if (name === 'length' || name === 'size') {
      return lengthOf(layoutsOf(atom));
    }
    return bind<Value>([atom], visitingMethods(name)) ?? bind(atom, listMethods(name) ?? changeAnyhow);
  }
  if (is(atom, 'thing')) {
    return bind(atom, recordMethods(name));
  }
  if (is(atom, 'closure')) {
    return isPython() ? undefined : bind(atom, functionMethods(name));
  }
  const text = String(atom);
  if (!isGap(text)) {
    return textProperties(name)?.(text) ?? bind(text, textMethods(name));
  }
  // Unknown data may be a text, a list or a dictionary.
  if (!isCalled) {
    return undefined;
  }
  if (name === 'get') {
    return native((given) => union(getMember([text], first(given), true), present(argument(given, 1, 'default'))));
  }
  if (/^(?:strip|trim|lower|upper|toLowerCase|toUpperCase|expanduser|split)$/.test(name)) {
    return bind(text, textMethods(name));
  }
  return isPython() ? undefined : bind<Value>([text], visitingMethods(name));
}

function bind<Owner>(owner: Owner, method: ((owner: Owner, given: CallArguments) => Value) | undefined) {
  return method && native((given) => method(owner, given));
}
