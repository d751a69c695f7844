import programs from '../../../grammars/programs.json' with { type: 'json' };
import wrappers from '../../../grammars/wrappers.json' with { type: 'json' };
import type { Context } from '../context.ts';
import type { Interpreter, Wrapper } from './schema.ts';

/** What the data files say about one program. */
export type Entry = {
  wrapper?: Wrapper;
  interpreter?: Interpreter;
  shell?: Context['dialect'];
  fetches?: RegExp;
  unpacks?: RegExp;
  reader?: true;
  decoder?: true;
  downloader?: true;
  initializer?: true;
  number?: true;
};

let catalog: Map<string, Entry> | undefined;

export function lookUpProgram(name: string): Entry | undefined {
  catalog ??= buildCatalog();
  const entry = catalog.get(name);
  if (entry || !/\d$/.test(name)) {
    return entry;
  }
  const unversioned = catalog.get(name.slice(0, 40).replace(/-?[\d.]+$/, ''));
  return unversioned?.interpreter || unversioned?.shell ? unversioned : undefined;
}

function buildCatalog(): Map<string, Entry> {
  const entries = new Map<string, Entry>();
  const add = (names: string, entry: Entry) => {
    for (const name of names.split(' ')) {
      entries.set(name, entries.has(name) ? { ...entries.get(name), ...entry } : entry);
    }
  };
  add(programs.readers.join(' '), { reader: true });
  add(programs.decoders, { decoder: true });
  add(programs.downloaders, { downloader: true });
  add(programs.initializers, { initializer: true });
  add(programs.numbers, { number: true });
  for (const [names, wrapper] of Object.entries(wrappers as Record<string, Wrapper>)) {
    add(names, { wrapper });
  }
  for (const [names, interpreter] of Object.entries(programs.interpreters as Record<string, Interpreter>)) {
    add(names, { interpreter });
  }
  for (const [names, fetches] of Object.entries(programs.fetchers)) {
    add(names, { fetches: new RegExp(fetches) });
  }
  for (const [names, unpacks] of Object.entries(programs.unpackers)) {
    add(names, { unpacks: new RegExp(unpacks) });
  }
  for (const [shell, names] of Object.entries(programs.shells)) {
    add(names, { shell: shell as Context['dialect'] });
  }
  return entries;
}

const lists = new Map<string, readonly string[]>();

/** The names in some of the data's space-separated lists. */
export function listed(...texts: Array<string | undefined>): readonly string[] {
  const text = texts.length === 1 ? (texts[0] ?? '') : texts.filter(Boolean).join(' ');
  if (!lists.has(text)) {
    lists.set(text, text === '' ? [] : text.split(' '));
  }
  return lists.get(text)!;
}
