import programs from '../../../grammars/programs.json' with { type: 'json' };
import wrappers from '../../../grammars/wrappers.json' with { type: 'json' };
import { lazily } from '../../text/lazily.ts';
import { listNames } from '../../text/lists.ts';
import type { Context } from '../context.ts';
import type { Interpreter, TaskTable, Unpacker, Wrapper } from './schema.ts';

/** What the data files say about one program. */
export type ProgramFacts = {
  wrapper?: Wrapper;
  interpreter?: Interpreter;
  shell?: Context['dialect'];
  fetches?: RegExp;
  tasks?: TaskTable;
  unpackers?: Unpacker[];
  reader?: true;
  filter?: true;
  measure?: true;
  decoder?: true;
  downloader?: true;
  initializer?: true;
  number?: true;
};

const catalog = lazily(buildCatalog);

export function lookUpProgram(name: string): ProgramFacts | undefined {
  const facts = catalog().get(name);
  if (facts || !/\d$/.test(name)) {
    return facts;
  }
  const unversioned = catalog().get(name.slice(0, 40).replace(/-?[\d.]+$/, ''));
  return unversioned?.interpreter || unversioned?.shell ? unversioned : undefined;
}

function buildCatalog(): Map<string, ProgramFacts> {
  const all = new Map<string, ProgramFacts>();
  const add = (names: string, facts: ProgramFacts) => {
    for (const name of names.split(' ')) {
      all.set(name, all.has(name) ? { ...all.get(name), ...facts } : facts);
    }
  };
  add(programs.readers.join(' '), { reader: true });
  add(programs.filters, { filter: true });
  add(programs.measures, { measure: true });
  add(programs.decoders, { decoder: true });
  add(programs.downloaders, { downloader: true });
  add(programs.initializers, { initializer: true });
  add(programs.numbers, { number: true });
  const addTable = <Entry>(table: object, toFacts: (entry: Entry) => ProgramFacts) =>
    Object.entries(table).forEach(([names, entry]) => add(names, toFacts(entry)));
  addTable(wrappers, (wrapper: Wrapper) => ({ wrapper }));
  addTable(programs.interpreters, (interpreter: Interpreter) => ({ interpreter }));
  addTable(programs.fetchers, (source: string) => ({ fetches: new RegExp(source) }));
  addTable(programs.unpackers, (unpackers: Unpacker[]) => ({ unpackers }));
  addTable(programs.taskTables, (tasks: TaskTable) => ({ tasks }));
  for (const [shell, names] of Object.entries(programs.shells)) {
    add(names, { shell: shell as Context['dialect'] });
  }
  return all;
}

/** The program that a package, module or image provides. It is named without its version, unless the data knows better. */
export function programOfPackage(spelling: string): string {
  const name = spelling.replace(/(?<=.)(?:@|[=~<>]=|\[|:(?![^/]*\/)).*$/, '');
  const isIt = (known: string) => name === known || name.endsWith(`/${known}`);
  return Object.entries(programs.packages).find(([, names]) => listNames(names).some(isIt))?.[0] ?? name;
}
