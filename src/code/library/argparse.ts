// Enough of argparse to tell which subcommand and options the arguments select. Whatever is unclear selects them all.
import { GAP, UNSET, isKnown } from '../gaps.ts';
import { fork } from '../run/cells.ts';
import { jump } from '../run/flow.ts';
import { run } from '../run/state.ts';
import { createThing, listOf, manyOf } from '../values/containers.ts';
import { itemsOf, iterate, textsOf } from '../values/convert.ts';
import type { CallArguments, Slot, Thing, Value } from '../values/types.ts';
import {
  ABSENT,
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
import { sliceOf } from './collections.ts';
import { commandLine } from './process.ts';
import { native } from './table.ts';

type Option = { flags: string[]; name: string; given: CallArguments };
type Parser = {
  options: Option[];
  defaults: Map<string, Value>;
  commands?: { name: string | undefined; parsers: Array<[names: readonly string[], Parser]> };
  /** It has an option or a behaviour that is not modelled. */
  isUnclear: boolean;
};
type Fields = Map<string, Value>;

const parsers = new WeakMap<Thing, Parser>();

export function createParser(given: CallArguments): Value {
  const parents = itemsOf(present(argument(given, -1, 'parents'))).map((atom) =>
    is(atom, 'thing') ? parsers.get(atom) : undefined,
  );
  const parser: Parser = {
    options: parents.flatMap((parent) => parent?.options ?? []),
    defaults: new Map(parents.flatMap((parent) => [...(parent?.defaults ?? [])])),
    isUnclear:
      parents.includes(undefined) ||
      ['fromfile_prefix_chars', 'prefix_chars', 'argument_default'].some((name) => given.named?.has(name)),
  };
  const thing = createThing('instance');
  parsers.set(thing, parser);
  thing.missing = (name) => native((passed) => callParser(parser, name, passed) ?? [thing]);
  return [thing];
}

function callParser(parser: Parser, method: string, given: CallArguments): Value | undefined {
  const text = (name: string) => sole(argument(given, -1, name)) as string | undefined;
  if (method === 'add_argument') {
    const flags = given.slots.flatMap(({ value }) => textsOf(value));
    const name =
      text('dest') ??
      (flags.find((flag) => flag.startsWith('--')) ?? flags[0] ?? GAP).replace(/^--?(.*)/, (_, rest) =>
        rest.replaceAll('-', '_'),
      );
    parser.options.push({ flags: flags.filter((flag) => flag[0] === '-'), name, given });
    parser.isUnclear ||= !isKnown(name + flags.join('')) || given.more !== undefined;
    run.library.escape(argument(given, -1, 'action').filter((atom) => is(atom, 'thing')));
  } else if (method === 'set_defaults') {
    given.named?.forEach((value, name) => parser.defaults.set(name, union(parser.defaults.get(name) ?? NONE, value)));
  } else if (method === 'add_subparsers') {
    parser.commands = { name: text('dest'), parsers: [] };
  } else if (method === 'add_parser') {
    const made = createParser(given);
    const names = [
      ...textsOf(argument(given, 0, 'name')),
      ...textsOf(itemsOf(present(argument(given, -1, 'aliases')))),
    ];
    parser.commands?.parsers.push([names, parsers.get(made[0] as Thing)!]);
    return made;
  } else if (method.startsWith('parse_')) {
    const words = gather(argument(given, 0, 'args'), (atom) =>
      atom === undefined || atom === null ? sliceOf(commandLine(), [1], ABSENT) : [atom],
    );
    const namespaces = fork(iterate(words).map((slots) => () => parse(parser, slots)));
    return method.includes('known') ? listOf(namespaces, manyOf(UNKNOWN)) : namespaces;
  } else if (method === 'error' || method === 'exit') {
    return jump();
  }
  return undefined;
}

function parse(parser: Parser, slots: readonly Slot[]): Value {
  const words = slots.map(({ value, isMany }) => (isMany || value.length !== 1 ? undefined : textsOf(value)[0]));
  if (/^(?:--help|-h)$/.test(words[0] ?? '') && !parser.options.some(({ flags }) => flags.includes(words[0]!))) {
    return jump();
  }
  // A script that is given no arguments is judged for all that it can do, but with the defaults that it states.
  const exact = words.length > 0 && !words.includes(undefined) ? readWords(parser, words as string[]) : undefined;
  return (exact ? [exact] : listAll(parser, words.length === 0)).map((fields) => createThing('instance', fields));
}

function listAll(parser: Parser, isBare: boolean): Fields[] {
  const fields = readDefaults(parser);
  for (const option of parser.options) {
    const stated = present(fields.get(option.name)!);
    const isKept =
      isBare && !parser.isUnclear && stated.length > 0 && !isSwitch(option) && !option.given.named?.has('choices');
    const fallback = isRequired(option) ? NONE : fields.get(option.name)!;
    // The branches that need the option are followed, but it adds nothing to a command.
    const other = readValue(option, undefined).map((atom) =>
      atom === GAP && isBare && fallback.length > 0 ? UNSET : atom,
    );
    fields.set(option.name, isKept ? fallback : union(fallback, other));
  }
  const { name, parsers: inner = [] } = parser.commands ?? {};
  const selected = inner.flatMap(([names, each]) =>
    listAll(each, isBare).map((own) => new Map([...fields, [name ?? '%command', names], ...own])),
  );
  return [fields, ...selected];
}

function readDefaults({ options, defaults, commands }: Parser): Fields {
  const fields: Fields = new Map(commands?.name ? [[commands.name, [null]]] : []);
  for (const { name, given } of options) {
    const action = sole(argument(given, -1, 'action'));
    const implied = action === 'store_true' ? [false] : action === 'store_false' ? [true] : [null];
    fields.set(name, union(fields.get(name) ?? NONE, convert(given, orElse(argument(given, -1, 'default'), implied))));
  }
  defaults.forEach((value, name) => fields.set(name, union(present(fields.get(name) ?? NONE), value)));
  return fields;
}

/** The namespace for these words, or nothing if it cannot be told. */
function readWords(parser: Parser, words: string[]): Fields | undefined {
  const fields = readDefaults(parser);
  const positionals = parser.options.filter(({ flags }) => flags.length === 0);
  const seen = new Set<Option>();
  for (let index = 0; index < words.length && !parser.isUnclear; index++) {
    const word = words[index]!;
    const [flag, ...attached] = word.split('=');
    const option = word[0] === '-' ? parser.options.find(({ flags }) => flags.includes(flag!)) : positionals.shift();
    if (!option) {
      const [, inner] = parser.commands?.parsers.find(([names]) => isKnown(word) && names.includes(word)) ?? [];
      const own = inner && readWords(inner, words.slice(index + 1));
      return (
        own && new Map([...fillRequired(parser, fields, seen), [parser.commands!.name ?? '%command', [word]], ...own])
      );
    }
    const count = argument(option.given, -1, 'nargs');
    const isPlain = count === ABSENT || (sole(count) === '?' && word[0] !== '-');
    if (!isPlain && (parser.commands || positionals.length > 0)) {
      return undefined;
    }
    const value =
      word[0] !== '-'
        ? word
        : attached.length > 0
          ? attached.join('=')
          : isSwitch(option) || !isPlain
            ? undefined
            : words[++index];
    const next = words.findIndex((each, at) => at > index && each[0] === '-');
    index = isPlain ? index : (next === -1 ? words.length : next) - 1;
    fields.set(option.name, readValue(option, isPlain ? (value ?? word) : undefined));
    seen.add(option);
    // An unknown word may be an option.
    if (!isKnown(word[0] ?? '') && parser.options.some((each) => isSwitch(each) && !seen.has(each))) {
      parser.options
        .filter(isSwitch)
        .forEach((each) => fields.set(each.name, union(fields.get(each.name)!, readValue(each, undefined))));
    }
  }
  return parser.isUnclear || parser.commands ? undefined : fillRequired(parser, fields, seen);
}

// The script would stop there. It is judged as if the argument were given, as it will be on the next try.
function fillRequired({ options }: Parser, fields: Fields, seen: Set<Option>): Fields {
  for (const option of options.filter(
    (each) =>
      !seen.has(each) &&
      (isRequired(each) || (each.flags.length === 0 && sole(argument(each.given, -1, 'nargs')) !== '?')),
  )) {
    fields.set(option.name, readValue(option, undefined));
  }
  return fields;
}

function readValue(option: Option, word: string | undefined): Value {
  const { given } = option;
  const action = sole(orElse(argument(given, -1, 'action'), ['store']));
  if (action === 'store_true' || action === 'store_false' || action === 'store_const') {
    return action === 'store_const'
      ? argument(given, -1, 'const')
      : word === undefined
        ? EITHER
        : [action === 'store_true'];
  }
  const choices = present(argument(given, -1, 'choices'));
  const value =
    word !== undefined && (isKnown(word) || choices.length === 0)
      ? convert(given, [word])
      : choices.length > 0
        ? itemsOf(choices)
        : convert(given, UNKNOWN);
  const count = argument(given, -1, 'nargs');
  if (action === 'store' && (count === ABSENT || sole(count) === '?')) {
    return union(value, word === undefined ? present(argument(given, -1, 'const')) : NONE);
  }
  return action === 'store' && sole(count) !== undefined
    ? manyOf(value)
    : union(UNKNOWN, present(argument(given, -1, 'const')));
}

function convert(given: CallArguments, value: Value): Value {
  const type = present(argument(given, -1, 'type'));
  return gather(value, (atom) =>
    typeof atom === 'string' && type.length > 0 ? run.invoke(type, passing([atom])) : [atom],
  );
}

function isSwitch({ given }: Option): boolean {
  return argument(given, -1, 'action').some(
    (atom) => atom !== undefined && atom !== 'store' && atom !== 'append' && atom !== 'extend',
  );
}

function isRequired({ flags, given }: Option): boolean {
  return flags.length === 0 ? argument(given, -1, 'nargs') === ABSENT : sole(argument(given, -1, 'required')) === true;
}
