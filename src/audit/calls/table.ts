// The `calls` table is the searchable summary of each call. It holds every call from its oldest row on. Calls before
// that are unfiled: an upgraded store starts with an empty table, and fills it newest first.
import type { DatabaseSync } from 'node:sqlite';
import { AuditError } from '../error.ts';
import { CALL_COLUMNS } from '../store/formats.ts';
import { prepare } from '../store/sqlite.ts';
import { readCall } from './read.ts';
import { type Row, toRow } from './row.ts';

/** Whether the row of `records` is the first verdict of a call. */
export const IS_CALL = `kind = 'verdict' AND NOT EXISTS (
  SELECT 1 FROM records AS earlier INDEXED BY tickets
  WHERE earlier.ticket = records.ticket AND earlier.kind = 'verdict' AND earlier.sequence < records.sequence
)`;

const ROW_VALUES = `VALUES (${CALL_COLUMNS.map(() => '?')})`;

/** Writes the row of the call whose first verdict this is. */
export function fileCall(database: DatabaseSync, sequence: number, table = 'calls'): void {
  putRow(database, deriveRow(database, sequence), table);
}

/** Brings the row of the call that this verdict belongs to up to date, unless the call is still unfiled. */
export function refileCall(database: DatabaseSync, verdict: number): void {
  const first = prepare(
    database,
    `SELECT coalesce((
      SELECT min(sequence) FROM records INDEXED BY tickets WHERE ticket = given.ticket AND kind = 'verdict'
    ), sequence) AS sequence FROM records AS given WHERE sequence = ? AND kind = 'verdict'`,
  ).get(verdict)?.sequence as number | undefined;
  if (first !== undefined && first >= findOldestFiled(database)) {
    fileCall(database, first);
  }
}

export function putRow(database: DatabaseSync, row: Row, table = 'calls'): void {
  prepare(database, `INSERT OR REPLACE INTO ${table} ${ROW_VALUES}`).run(...row);
}

/** The newest unfiled calls that are older than `before`. */
export function listUnfiled(database: DatabaseSync, limit: number, before = Infinity): number[] {
  return prepare(database, `SELECT sequence FROM records WHERE sequence < ? AND ${IS_CALL} ORDER BY 1 DESC LIMIT ?`)
    .all(Math.min(before, findOldestFiled(database)), limit)
    .map((row) => row.sequence as number);
}

export function findOldestFiled(database: DatabaseSync): number {
  const oldest = prepare(database, 'SELECT min(sequence) AS sequence FROM calls').get()?.sequence as number | null;
  return oldest ?? Number.MAX_SAFE_INTEGER;
}

/** The row that the records give for the call whose first verdict this is. */
export function deriveRow(database: DatabaseSync, sequence: number): Row {
  try {
    return toRow(readCall(database, sequence));
  } catch (error) {
    if (!(error instanceof AuditError)) {
      throw error;
    }

    // One damaged record must stop neither new records nor the filing of older calls. `list` and `verify` name it.
    return CALL_COLUMNS.map((_, index) => (index === 0 ? sequence : null));
  }
}
