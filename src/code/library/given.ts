import { GAP } from '../gaps.ts';
import { spend } from '../run/state.ts';
import type { Given, SdkStep } from '../types.ts';
import { iterate, textsOf } from '../values/convert.ts';
import { isOpen } from '../values/lists.ts';
import { entriesOf } from '../values/things.ts';
import type { Atom, CallArguments, Outside, Value } from '../values/types.ts';
import { ABSENT, gather, is, isNothing, NONE, present, union, UNKNOWN } from '../values/value.ts';

type Entries = Array<[string, Value]>;

export function viewArguments(given: CallArguments, made?: Outside): Given {
  return new View(NONE, () => [[...listArguments(given), ...listAssigned(made)]]);
}

/** The attributes and calls that led to something of a library, from its module on. */
export function listSteps(outside: Outside): SdkStep[] {
  const { parent, name, given } = outside;
  if (!parent) {
    return [];
  }
  const steps = listSteps(parent);
  const last = steps.at(-1);
  if (!given) {
    return [...steps, { name }];
  }
  const view = viewArguments(given, outside);
  return last!.given
    ? [...steps, { name: '', given: view }]
    : [...steps.slice(0, -1), { name: last!.name, given: view }];
}

class View implements Given {
  readonly #value: Value;
  /** The fields of each thing that it may be. */
  readonly #list: () => Entries[];

  constructor(value: Value, list = () => present(value).map(listFields)) {
    this.#value = value;
    this.#list = list;
  }

  get texts(): string[] {
    return [...textsOf(present(this.#value).map((atom) => (typeof atom === 'boolean' ? String(atom) : atom)))];
  }

  get isOptional(): boolean {
    return this.#value.some(isNothing);
  }

  get makers(): SdkStep[][] {
    return present(this.#value).map((atom) => (is(atom, 'outside') && atom.sdk ? listSteps(atom) : []));
  }

  field(...names: string[]): Given {
    return new View(
      gather(this.#list(), (entries) => pick(entries, names) ?? entries.find(([name]) => name === GAP)?.[1] ?? ABSENT),
    );
  }

  find(...names: string[]): Given {
    const search = (entries: Entries, depth: number): Value =>
      pick(entries, names) ??
      (depth === 0
        ? NONE
        : gather(entries, ([, value]) =>
            gather(value, (atom) => (typeof atom === 'object' ? search(listFields(atom), depth - 1) : NONE)),
          ));
    return new View(gather(this.#list(), (entries) => search(entries, 2)));
  }

  entries(): Array<[string, Given]> {
    const options = this.#list().map((entries) => new Map(entries));
    const names = new Set(options.flatMap((entries) => [...entries.keys()]));
    return [...names].map((name) => [name, new View(gather(options, (entries) => entries.get(name) ?? ABSENT))]);
  }

  items(): Given[] | undefined {
    const [slots, ...others] =
      this.#value.length > 0 && this.#value.every((atom) => is(atom, 'list')) ? iterate(this.#value) : [];
    return others.length > 0
      ? [new View(UNKNOWN)]
      : slots?.map(({ value, isMany }) => new View(isMany ? UNKNOWN : value));
  }
}

function pick(entries: Entries, names: string[]): Value | undefined {
  const matches = (name: string) => entries.filter(([key]) => key.replaceAll(/[-_]/g, '').toLowerCase() === name);
  const found = names.map(matches).find(({ length }) => length > 0);
  // What was assigned later replaces an argument, unless it may not have been.
  return found?.reduce((value, [, next]) => (next.includes(undefined) ? union(value, next) : next), NONE);
}

function listFields(atom: Atom): Entries {
  spend(1);
  if (is(atom, 'thing')) {
    return entriesOf(atom);
  }
  if (is(atom, 'outside') && atom.sdk && atom.given) {
    return [...listArguments(atom.given), ...listAssigned(atom)];
  }
  return atom === GAP || is(atom, 'outside') ? [[GAP, UNKNOWN]] : [];
}

function listArguments({ slots, named = new Map(), more }: CallArguments): Entries {
  const unknown: Entries = more !== undefined || isOpen(slots) ? [[GAP, UNKNOWN]] : [];
  return [...slots.map(({ value }, index): Entries[number] => [String(index), value]), ...named, ...unknown];
}

function listAssigned(made: Outside | undefined): Entries {
  return made?.own ? entriesOf(made.own) : [];
}
