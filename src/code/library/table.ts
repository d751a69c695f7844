import type { CallArguments, Native, Outside, Value } from '../values/types.ts';

export type Builtin = (given: CallArguments, outside: Outside) => Value;

/** Entries under one or more names, which spaces separate. `a.{b,c}` is short for `a.b a.c`. */
export type Table<Entry> = Readonly<Record<string, Entry>>;

/** Indexes tables on first use. */
export function index<Entry>(...tables: Array<Table<Entry>>): (name: string) => Entry | undefined {
  let entries: Map<string, Entry> | undefined;
  return (name) => {
    entries ??= new Map(
      tables
        .flatMap((table) => Object.entries(table))
        .flatMap(([names, entry]) =>
          names
            .split(' ')
            .flatMap(expand)
            .map((each) => [each, entry] as const),
        ),
    );
    return entries.get(name);
  };
}

function expand(name: string): string[] {
  const [, start, options, end] = /^(.*?)\{(.*?)\}(.*)$/.exec(name) ?? [];
  return options === undefined ? [name] : options.split(',').flatMap((option) => expand(start + option + end));
}

export function native(call: Native['call']): Value {
  return [{ kind: 'native', call }];
}
