import type { DatabaseSync } from 'node:sqlite';
import { COLUMNS, toColumns } from '../store/columns.ts';
import { openForReading, storeFile } from '../store/database.ts';
import { storeError } from '../store/errors.ts';
import type { Query } from '../store/select.ts';
import { SCHEMA } from '../store/schema.ts';
import type { Entry } from '../types.ts';
import { Chain, type Report, type VerifyOptions } from './chain.ts';
import { VerificationError } from './error.ts';
import { checkSignatures } from './signature.ts';

type Row = Record<string, unknown> & { sequence: number; jws: string; selected: number };

/** Receives the records that `selection` names, or all of them, each once it has been checked. */
export type Copier = { selection?: Query; copy(jws: string): void };

/** Checks every record in one snapshot of the store, and everything that `list` relies on to find them. */
export async function verifyStore(directory: string, options: VerifyOptions, copier?: Copier): Promise<Report> {
  const database = openForReading(directory);
  if (database === undefined) {
    throw new Error(`There is no audit store at ${storeFile(directory)}.`);
  }

  try {
    checkSchema(database);
    const report = await checkRecords(database, options, copier);
    checkIndexes(database);
    return report;
  } catch (error) {
    const isFromSqlite = (error as NodeJS.ErrnoException).code === 'ERR_SQLITE_ERROR';
    throw isFromSqlite ? storeError('read', storeFile(directory), error) : error;
  } finally {
    database.close();
  }
}

// A view, trigger or narrowed index could hide records from `list` without touching one.
function checkSchema(database: DatabaseSync): void {
  const objects = database.prepare(`SELECT name, sql FROM sqlite_schema WHERE name NOT GLOB 'sqlite_stat[14]'`).all();
  const foreign = objects.find(({ sql }) => !SCHEMA.includes(sql as string));
  if (foreign) {
    throw new VerificationError(`The store's layout was changed: "${foreign.name}" is not as cloud-hitl makes it.`);
  }

  if (objects.length !== SCHEMA.length) {
    throw new VerificationError(`The store's layout was changed: a table or index is missing.`);
  }
}

async function checkRecords(database: DatabaseSync, options: VerifyOptions, copier?: Copier): Promise<Report> {
  const { total } = database
    .prepare('SELECT (SELECT max(sequence) FROM records) - (SELECT min(sequence) FROM records) + 1.0 AS total')
    .get() as { total: number };
  const selection = copier?.selection;
  const selected = selection ? `sequence IN (${selection.sql})` : '1';
  const statement = database.prepare(`SELECT *, ${selected} AS selected FROM records ORDER BY sequence`);
  const rows = statement.iterate(...(selection?.values ?? [])) as Iterable<Row>;

  const chain = new Chain(options, { allowsGaps: false });
  await checkSignatures(rows, options.keys, (row, checked) => {
    checkColumns(row, chain.add(row.jws, checked, row.sequence));
    if (row.selected) {
      copier?.copy(row.jws);
    }

    options.onProgress?.(chain.count, total);
  });
  return chain.finish();
}

function checkColumns(row: Row, entry: Entry): void {
  const signed = toColumns(entry);
  const changed = COLUMNS.find((column, index) => row[column] !== signed[index]);
  if (changed) {
    const message = `Record ${entry.sequence} is filed wrongly: its "${changed}" column differs from what was signed.`;
    throw new VerificationError(message, entry.sequence);
  }
}

function checkIndexes(database: DatabaseSync): void {
  const answer = database.prepare('PRAGMA integrity_check(1)').get()?.integrity_check;
  if (answer !== 'ok') {
    throw new VerificationError(`The records are whole, but the database around them is not: ${answer}.`);
  }
}
