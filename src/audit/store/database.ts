import { chmodSync, existsSync, mkdirSync, statSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import type { DatabaseSync } from 'node:sqlite';
import { AuditError } from '../error.ts';
import { isBusy, storeError } from './errors.ts';
import { APPLICATION_ID, createCallTable, listMigration, STORE_FORMAT } from './formats.ts';
import { openDatabase, transact } from './sqlite.ts';

export const LOCK_WAIT_MS = 3000;
const RETRY_MS = 10;
const OWNER_MAY_WRITE = 0o200;

export function storeFile(directory: string): string {
  return path.join(directory, 'audit.sqlite');
}

/** Opens the store in today's format, and makes it if there is none. */
export function openForWriting(directory: string, lockWaitMs: number): DatabaseSync {
  const file = storeFile(directory);
  createPrivateFile(file);
  unlockSideFiles(file);
  const database = openDatabase(file, { readOnly: false, lockWaitMs });
  try {
    const format = readFormat(database);
    enableWriteAheadLog(database, lockWaitMs);
    // With a write-ahead log, NORMAL hands each commit to the system, so only a power cut can lose one.
    database.exec(`PRAGMA synchronous = NORMAL; PRAGMA fullfsync = ON; PRAGMA secure_delete = ON;
      PRAGMA journal_size_limit = ${16 * 1024 * 1024}`);
    if (format < STORE_FORMAT) {
      // Another process may have done it while this one waited for the lock.
      transact(database, () => database.exec(listMigration(readFormat(database)).join(';')));
    }

    return database;
  } catch (error) {
    database.close();
    throw error;
  }
}

/** Opens one unchanging view of a store of any format, or gives `undefined` when nothing has been recorded yet. */
export function openForReading(directory: string): DatabaseSync | undefined {
  const file = storeFile(directory);
  if (!existsSync(file)) {
    return undefined;
  }

  let database: DatabaseSync | undefined;
  try {
    database = openDatabase(file, { readOnly: true, lockWaitMs: LOCK_WAIT_MS });
    database.exec('PRAGMA temp_store = MEMORY; BEGIN');
    const format = readFormat(database);
    if (format > 0) {
      // An older store reads as one whose calls are all unfiled.
      database.exec(format < STORE_FORMAT ? createCallTable('temp.calls') : '');
      return database;
    }
  } catch (error) {
    database?.close();
    throw storeError('read', file, error);
  }

  database.close();
  return undefined;
}

export function readStore<Result>(directory: string, read: (database: DatabaseSync) => Result): Result | undefined {
  const database = openForReading(directory);
  try {
    return database && read(database);
  } catch (error) {
    throw storeError('read', storeFile(directory), error);
  } finally {
    database?.close();
  }
}

// SQLite would make the file readable by all. It gives its side files the mode of this one.
function createPrivateFile(file: string): void {
  if (existsSync(file)) {
    return;
  }

  mkdirSync(path.dirname(file), { recursive: true, mode: 0o700 });
  try {
    // Never open a store that exists: closing it again would drop every lock that this process holds on it.
    writeFileSync(file, '', { flag: 'wx', mode: 0o600 });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EEXIST') {
      throw error;
    }
  }
}

// Opening a read-only store leaves read-only side files, which would go on refusing writes after it was repaired.
function unlockSideFiles(file: string): void {
  for (const sideFile of [`${file}-wal`, `${file}-shm`]) {
    const stats = statSync(sideFile, { throwIfNoEntry: false });
    if (stats && (stats.mode & OWNER_MAY_WRITE) === 0) {
      chmodSync(sideFile, statSync(file).mode);
    }
  }
}

/** 0 for an empty database. */
export function readFormat(database: DatabaseSync): number {
  const { format, application, objects } = database
    .prepare(
      `SELECT user_version AS format, application_id AS application, (SELECT count(*) FROM sqlite_schema) AS objects
      FROM pragma_user_version, pragma_application_id`,
    )
    .get() as { format: number; application: number; objects: number };
  if (objects > 0 && (application !== APPLICATION_ID || format < 1)) {
    throw new AuditError('foreignStore');
  }

  if (format > STORE_FORMAT) {
    throw new AuditError('newerStore', { known: STORE_FORMAT, format });
  }

  return format;
}

// SQLite does not wait for the lock on this one statement, and two processes may be making the store at once.
function enableWriteAheadLog(database: DatabaseSync, lockWaitMs: number): void {
  const deadline = Date.now() + lockWaitMs;
  while (true) {
    try {
      database.exec('PRAGMA journal_mode = WAL');
      return;
    } catch (error) {
      if (!isBusy(error) || Date.now() > deadline) {
        throw error;
      }

      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, RETRY_MS);
    }
  }
}
