import type { DatabaseSync } from 'node:sqlite';
import { readCall } from '../calls/read.ts';
import { selectCalls } from '../calls/select.ts';
import { deriveRow, findOldestFiled, IS_CALL } from '../calls/table.ts';
import { AuditError, VerificationError } from '../error.ts';
import { openForReading, readFormat, storeFile } from '../store/database.ts';
import { storeError } from '../store/errors.ts';
import { CALL_COLUMNS, LAYOUTS, RECORD_COLUMNS, toRecordColumns } from '../store/formats.ts';
import type { Filters } from '../types.ts';
import { Chain, type Report, type VerifyOptions } from './chain.ts';
import { checkSignatures } from './signature.ts';

const PAGE_SIZE = 500;

type Row = Record<string, unknown> & { sequence: number };

/** Receives the records of the calls that match, or all records, each once it has been checked. */
export type Copier = { filters?: Filters; copy(jws: string): void };

/** Checks every record in one snapshot of the store, and everything that `list` relies on to find them. */
export async function verifyStore(directory: string, options: VerifyOptions, copier?: Copier): Promise<Report> {
  const database = openForReading(directory);
  if (database === undefined) {
    throw new AuditError('noStore', { file: storeFile(directory) });
  }

  try {
    checkLayout(database);
    const report = await checkRecords(database, options, copier);
    checkIndexes(database);
    checkCalls(database);
    return report;
  } catch (error) {
    const isFromSqlite = (error as NodeJS.ErrnoException).code === 'ERR_SQLITE_ERROR';
    throw isFromSqlite ? storeError('read', storeFile(directory), error) : error;
  } finally {
    database.close();
  }
}

// A view, trigger or narrowed index could hide records from `list` without touching one.
function checkLayout(database: DatabaseSync): void {
  const layouts = LAYOUTS.slice(0, readFormat(database));
  const names = Object.keys(layouts.at(-1)!);
  const objects = database
    .prepare(`SELECT name, sql FROM main.sqlite_schema WHERE name NOT GLOB 'sqlite_stat[14]'`)
    .all() as Array<{ name: string; sql: string }>;
  const foreign = objects.find(({ name, sql }) => !names.includes(name) || layouts.every((each) => each[name] !== sql));
  if (foreign) {
    throw new VerificationError('layoutChanged', { name: foreign.name });
  }

  if (objects.length !== names.length) {
    throw new VerificationError('layoutIncomplete');
  }
}

async function checkRecords(database: DatabaseSync, options: VerifyOptions, copier?: Copier): Promise<Report> {
  const { total } = database
    .prepare('SELECT (SELECT max(sequence) FROM records) - (SELECT min(sequence) FROM records) + 1.0 AS total')
    .get() as { total: number };
  const selected =
    copier?.filters &&
    new Set([...selectCalls(database, copier.filters)].flatMap((call) => readCall(database, call).records));

  const chain = new Chain(options, { allowsGaps: false });
  const rows = readRows(database, `${RECORD_COLUMNS}, jws FROM records`) as Iterable<Row & { jws: string }>;
  await checkSignatures(rows, options.keys, (row, checked) => {
    compareColumns(row, RECORD_COLUMNS, toRecordColumns(chain.add(row.jws, checked, row.sequence)));
    if (selected?.has(row.sequence) ?? true) {
      copier?.copy(row.jws);
    }

    options.onProgress?.(chain.count, total);
  });
  return chain.finish();
}

function checkCalls(database: DatabaseSync): void {
  for (const row of readRows(database, '* FROM calls')) {
    compareColumns(row, CALL_COLUMNS, deriveRow(database, row.sequence));
  }

  const filed = 'SELECT sequence FROM calls';
  const due = `SELECT sequence FROM records WHERE sequence >= ${findOldestFiled(database)} AND ${IS_CALL}`;
  const [odd] = [`${due} EXCEPT ${filed}`, `${filed} EXCEPT ${due}`].flatMap((sql) =>
    database.prepare(`${sql} LIMIT 1`).all(),
  );
  if (odd) {
    throw new VerificationError('listedWrongly', { sequence: odd.sequence as number });
  }
}

function compareColumns(row: Row, columns: readonly string[], signed: unknown[]): void {
  const column = columns.find((name, index) => row[name] !== signed[index]);
  if (column) {
    throw new VerificationError('filedWrongly', { sequence: signed[0] as number, column });
  }
}

function checkIndexes(database: DatabaseSync): void {
  const answer = String(database.prepare('PRAGMA main.integrity_check(1)').get()?.integrity_check);
  if (answer !== 'ok') {
    throw new VerificationError('databaseDamaged', { answer });
  }
}

// Node 22 may collect a statement while its own iterator still runs.
function* readRows(database: DatabaseSync, source: string): Generator<Row> {
  const statement = database.prepare(`SELECT ${source} WHERE sequence > ? ORDER BY sequence LIMIT ${PAGE_SIZE}`);
  for (let after: number | undefined = -Infinity; after !== undefined;) {
    const rows = statement.all(after) as Row[];
    yield* rows;
    after = rows[PAGE_SIZE - 1]?.sequence;
  }
}
