import { chmodSync, existsSync, mkdirSync, statSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { isBusy, storeError } from './errors.ts';
import { APPLICATION_ID, FORMAT, SCHEMA } from './schema.ts';

export const LOCK_WAIT_MS = 3000;
const RETRY_MS = 10;
const OWNER_MAY_WRITE = 0o200;

export function storeFile(directory: string): string {
  return path.join(directory, 'audit.sqlite');
}

/** Opens the store, and makes it if there is none. */
export function openForWriting(directory: string, lockWaitMs: number): DatabaseSync {
  const file = storeFile(directory);
  createPrivateFile(file);
  unlockSideFiles(file);
  const database = new DatabaseSync(file, { timeout: lockWaitMs });
  try {
    const isNew = !hasSchema(database);
    enableWriteAheadLog(database, lockWaitMs);
    if (isNew) {
      createSchema(database);
    }

    // With a write-ahead log, NORMAL hands each commit to the system, so only a power cut can lose one.
    database.exec(`PRAGMA synchronous = NORMAL; PRAGMA fullfsync = ON; PRAGMA secure_delete = ON;
      PRAGMA journal_size_limit = ${16 * 1024 * 1024}`);
    return database;
  } catch (error) {
    database.close();
    throw error;
  }
}

/** Opens one unchanging view of the store, or gives `undefined` when nothing has been recorded yet. */
export function openForReading(directory: string): DatabaseSync | undefined {
  const file = storeFile(directory);
  if (!existsSync(file)) {
    return undefined;
  }

  let database: DatabaseSync | undefined;
  try {
    database = new DatabaseSync(file, { readOnly: true, timeout: LOCK_WAIT_MS });
    database.exec('BEGIN');
    if (hasSchema(database)) {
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

function hasSchema(database: DatabaseSync): boolean {
  const { format, application, objects } = database
    .prepare(
      `SELECT user_version AS format, application_id AS application, (SELECT count(*) FROM sqlite_schema) AS objects
      FROM pragma_user_version, pragma_application_id`,
    )
    .get() as { format: number; application: number; objects: number };
  if (format === 0 && objects === 0) {
    return false;
  }

  if (application !== APPLICATION_ID) {
    throw new Error('Expected an audit store, but this database belongs to another program.');
  }

  if (format !== FORMAT) {
    throw new Error(`Expected store format ${FORMAT}, but it has format ${format}. Upgrade cloud-hitl to open it.`);
  }

  return true;
}

// SQLite does not wait for the lock on this one statement, and two processes may be making the store at once.
function enableWriteAheadLog(database: DatabaseSync, lockWaitMs: number): void {
  const deadline = performance.now() + lockWaitMs;
  while (true) {
    try {
      database.exec('PRAGMA journal_mode = WAL');
      return;
    } catch (error) {
      if (!isBusy(error) || performance.now() > deadline) {
        throw error;
      }

      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, RETRY_MS);
    }
  }
}

function createSchema(database: DatabaseSync): void {
  database.exec('BEGIN IMMEDIATE');
  if (!hasSchema(database)) {
    database.exec(`${SCHEMA.join(';')}; PRAGMA application_id = ${APPLICATION_ID}; PRAGMA user_version = ${FORMAT}`);
  }

  database.exec('COMMIT');
}
