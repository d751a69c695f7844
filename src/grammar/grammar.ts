import { defineReasons, type Reason, type Wording } from '../model/reason.ts';
import { getOrCreate } from '../text/lazily.ts';
import type { GrammarData } from './schema.ts';

/** What is known of one CLI: its file in `grammars/`, ready for use. */
export type Grammar<Name extends string = string> = GrammarData & {
  /** The name that its operations and rules have. */
  cli: string;
  /** Makes a reason from the file's `reasons`. */
  because(name: Name, values?: Reason['values']): Reason;
};

/** A test checks each file against the schema, so that start-up does not pay for it. */
export function defineGrammar<Data extends { programs: string[]; reasons?: Record<string, Wording> }>(
  data: Data,
): Omit<Data, keyof GrammarData> & Grammar<keyof Data['reasons'] & string> {
  const grammar = data as Data & GrammarData;
  const name = data.programs[0]!;
  // The command's build makes each large key on first use, which a copy would undo.
  return Object.assign(grammar, { cli: grammar.cli ?? name, because: defineReasons(name, () => data.reasons ?? {}) });
}

/** Puts off building a table from a grammar until a command needs it. */
export function perGrammar<Table, Part extends object = Grammar>(
  build: (grammar: Part) => Table,
): (grammar: Part) => Table {
  const tables = new WeakMap<Part, Table>();
  return (grammar) => getOrCreate(tables, grammar, build);
}
