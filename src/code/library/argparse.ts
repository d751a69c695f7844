// Enough of argparse to tell which subcommand and options the arguments select. Whatever is unclear selects them all.
import { GAP, isKnown, UNSET } from '../gaps.ts';
import { fork } from '../run/cells.ts';
import { jump } from '../run/flow.ts';
import { argument, keyword } from '../values/arguments.ts';
import { itemsOf, iterate, textsOf } from '../values/convert.ts';
import { listOf, manyOf, valuesIn } from '../values/lists.ts';
import { createThing } from '../values/things.ts';
import type { CallArguments, Slot, Thing, Value } from '../values/types.ts';
import { ABSENT, gather, is, isNothing, NONE, only, present, sole, union, UNKNOWN } from '../values/value.ts';
import { createOption, isRequired, isSwitch, type Option, readDefault, readValue } from './argparse-options.ts';
import { handOver } from './hand-over.ts';
import { sliceOf } from './lists.ts';
import { commandLine } from './process.ts';
import { native } from './table.ts';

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
  const parents = itemsOf(present(keyword(given, 'parents'))).map((atom) =>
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
  if (method === 'add_argument') {
    const option = createOption(given);
    parser.options.push(option);
    const names = [option.name, ...textsOf(valuesIn(given.slots))];
    parser.isUnclear ||= !names.every(isKnown) || given.more !== undefined;
    handOver(only(keyword(given, 'action'), 'thing'));
  } else if (method === 'set_defaults') {
    given.named?.forEach((value, name) => parser.defaults.set(name, union(parser.defaults.get(name) ?? NONE, value)));
  } else if (method === 'add_subparsers') {
    parser.commands = { name: sole(keyword(given, 'dest')) as string | undefined, parsers: [] };
  } else if (method === 'add_parser') {
    const made = createParser(given);
    const names = [...textsOf(argument(given, 0, 'name')), ...textsOf(itemsOf(present(keyword(given, 'aliases'))))];
    parser.commands?.parsers.push([names, parsers.get(made[0] as Thing)!]);
    return made;
  } else if (method.startsWith('parse_')) {
    const words = gather(argument(given, 0, 'args'), (atom) =>
      isNothing(atom) ? sliceOf(commandLine(), [1], ABSENT) : [atom],
    );
    // A namespace that is given gets the values too.
    handOver(present(argument(given, 1, 'namespace')));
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

/** A namespace for the parser alone and one for each subcommand, in which every option may have any value. */
function listAll(parser: Parser, isBare: boolean): Fields[] {
  const fields = readDefaults(parser);
  for (const option of parser.options) {
    const stated = present(fields.get(option.name)!);
    const isKept =
      isBare && !parser.isUnclear && stated.length > 0 && !isSwitch(option) && !option.given.named?.has('choices');
    const fallback = isRequired(option) ? NONE : fields.get(option.name)!;
    // The branches that need the option are followed, but it adds nothing to a command.
    const other = readValue(option).map((atom) => (atom === GAP && isBare && fallback.length > 0 ? UNSET : atom));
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
  for (const option of options) {
    fields.set(option.name, union(fields.get(option.name) ?? NONE, readDefault(option)));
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
    const count = keyword(option.given, 'nargs');
    const isPlain = count === ABSENT || (sole(count) === '?' && word[0] !== '-');
    if (!isPlain && (parser.commands || positionals.length > 0)) {
      return undefined;
    }
    if (isPlain) {
      const takesNext = word[0] === '-' && attached.length === 0 && !isSwitch(option);
      const value = word[0] === '-' && attached.length > 0 ? attached.join('=') : word;
      fields.set(option.name, readValue(option, takesNext ? (words[++index] ?? word) : value));
    } else {
      // It takes all the words up to the next option.
      while (words[index + 1] !== undefined && words[index + 1]![0] !== '-') {
        index++;
      }
      fields.set(option.name, readValue(option));
    }
    seen.add(option);
    // An unknown word may be an option.
    const switches = isKnown(word[0] ?? '') ? [] : parser.options.filter(isSwitch);
    if (switches.some((each) => !seen.has(each))) {
      switches.forEach((each) => fields.set(each.name, union(fields.get(each.name)!, readValue(each))));
    }
  }
  return parser.isUnclear || parser.commands ? undefined : fillRequired(parser, fields, seen);
}

// The script would stop there. It is judged as if the argument were given, as it will be on the next try.
function fillRequired({ options }: Parser, fields: Fields, seen: Set<Option>): Fields {
  for (const option of options) {
    const isNeeded = option.flags.length === 0 ? sole(keyword(option.given, 'nargs')) !== '?' : isRequired(option);
    if (isNeeded && !seen.has(option)) {
      fields.set(option.name, readValue(option));
    }
  }
  return fields;
}
