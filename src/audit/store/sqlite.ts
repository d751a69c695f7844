import type { DatabaseSync, StatementSync } from 'node:sqlite';

let sqlite: typeof import('node:sqlite') | undefined;
const statements = new WeakMap<DatabaseSync, Map<string, StatementSync>>();

/** Opens a database in the ways that Node 22.13 has too. */
export function openDatabase(
  file: string,
  { readOnly, lockWaitMs }: { readOnly: boolean; lockWaitMs: number },
): DatabaseSync {
  sqlite ??= loadQuietly();
  const database = new sqlite.DatabaseSync(file, { readOnly });
  database.exec(`PRAGMA busy_timeout = ${lockWaitMs}`);
  return database;
}

/** Prepares a statement once for each connection, so that a process which writes one record prepares no others. */
export function prepare(database: DatabaseSync, sql: string): StatementSync {
  const prepared = statements.get(database) ?? statements.set(database, new Map()).get(database)!;
  return prepared.get(sql) ?? prepared.set(sql, database.prepare(sql)).get(sql)!;
}

/** Runs under the write lock. After a failure the connection must be closed, which rolls back. */
export function transact<Result>(database: DatabaseSync, work: () => Result): Result {
  database.exec('BEGIN IMMEDIATE');
  const result = work();
  database.exec('COMMIT');
  return result;
}

// Node 22 warns that the module is experimental, and a host would show that to the person on every call.
function loadQuietly(): typeof import('node:sqlite') {
  const { emitWarning } = process;
  process.emitWarning = () => {};
  try {
    return process.getBuiltinModule('node:sqlite');
  } finally {
    process.emitWarning = emitWarning;
  }
}
