import type { DatabaseSync } from 'node:sqlite';
import { fitIdentifier } from '../record/fit.ts';
import { createCallTable } from '../store/formats.ts';
import type { Filters } from '../types.ts';
import { runStates } from './outcome.ts';
import { foldText } from './row.ts';
import { fileCall, listUnfiled } from './table.ts';

const BATCH_SIZE = 500;

export type Selection = Filters & { before?: number };

/** The numbers of the calls that match, newest first. */
export function* selectCalls(database: DatabaseSync, selection: Selection, maxUnfiled = Infinity): Generator<number> {
  const conditions = listConditions(selection).filter(([, value]) => value !== undefined);
  const where = conditions.map(([condition]) => ` AND ${condition}`).join('');
  const values = conditions.map(([, value]) => value!);
  for (const table of listTables(database, maxUnfiled, selection.before)) {
    const statement = database.prepare(
      `SELECT sequence FROM ${table} NOT INDEXED WHERE sequence < ?${where} ORDER BY sequence DESC LIMIT ${BATCH_SIZE}`,
    );
    for (let before: number | undefined = selection.before ?? Number.MAX_SAFE_INTEGER; before !== undefined;) {
      const found: number[] = statement.all(before, ...values).map((row) => row.sequence as number);
      yield* found;
      before = found[BATCH_SIZE - 1];
    }
  }
}

/** The tables that hold the calls, newest first. Unfiled calls pass through one in memory, so that nothing is written. */
export function* listTables(database: DatabaseSync, maxUnfiled: number, before?: number): Generator<string> {
  yield 'calls';

  database.exec(createCallTable('IF NOT EXISTS temp.unfiled'));
  for (let count = 0; count < maxUnfiled; count += BATCH_SIZE) {
    const batch = listUnfiled(database, BATCH_SIZE, before);
    if (batch.length === 0) {
      return;
    }

    database.exec('DELETE FROM unfiled');
    for (const sequence of batch) {
      fileCall(database, sequence, 'unfiled');
    }

    yield 'unfiled';
    before = batch.at(-1);
  }
}

function listConditions(filters: Filters): Array<[condition: string, value: string | number | undefined]> {
  const { search = '', outcome, since, until, decision, effect, operation, agentId, sessionKey } = filters;
  const pattern = operation && toPattern(operation.trim());
  const isRunState = runStates.some((state) => state === outcome);
  // The longest word is likely the rarest, and a row that lacks it needs no other test.
  const words = search
    .split(/\s+/)
    .filter(Boolean)
    .toSorted((first, second) => second.length - first.length);
  return [
    ['time >= ?', since],
    ['time < ?', until],
    outcome === 'denied'
      ? [`outcome IN ('rejected', ?)`, 'blocked']
      : [isRunState ? 'run = ?' : 'outcome = ?', outcome],
    ['decision = ?', decision],
    ['instr(effects, ?)', effect],
    ['agent = ?', agentId && fitIdentifier(agentId)],
    ['session = ?', sessionKey && fitIdentifier(sessionKey)],
    ...words.map((word): [string, string] => ['words GLOB ?', toPattern(word)]),
    // The first test is quick. The second keeps a `*` from reaching from one operation into the next.
    ['operations GLOB ?', pattern],
    ['EXISTS (SELECT 1 FROM json_each(operations) WHERE value GLOB ?)', pattern],
  ];
}

function toPattern(text: string): string {
  return `*${foldText(text).replaceAll(/[?[]/g, '[$&]')}*`;
}
