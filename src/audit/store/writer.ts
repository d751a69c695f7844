import { statSync } from 'node:fs';
import type { DatabaseSync } from 'node:sqlite';
import { loadSigningKey, type SigningKey } from '../keys/signing.ts';
import { hashRecord, signEntry } from '../record/jws.ts';
import type { Body, Entry, Link, StoreOptions } from '../types.ts';
import { COLUMNS, toColumns } from './columns.ts';
import { openForWriting, storeFile } from './database.ts';

// Far more records than are written while one call waits and runs, yet few enough to search in milliseconds.
const RESULT_WINDOW = 100_000;

export type Writer = {
  database: DatabaseSync;
  key: SigningKey;
  /** Whether the file was deleted or replaced, after which writes would go nowhere. */
  isDetached(): boolean;
  /** Runs under the write lock. After a failure the connection must be closed, which rolls back. */
  transact<Result>(work: () => Result): Result;
  /** Chains a record to the newest one, which is never taken to be older than `known`. */
  insert(body: Body, known: Link | undefined): Link;
};

export function openWriter(options: StoreOptions, lockWaitMs: number): Writer {
  const database = openForWriting(options.directory, lockWaitMs);
  try {
    return createWriter(database, loadSigningKey(options), storeFile(options.directory));
  } catch (error) {
    database.close();
    throw error;
  }
}

function createWriter(database: DatabaseSync, key: SigningKey, file: string): Writer {
  const inode = statSync(file).ino;
  const begin = database.prepare('BEGIN IMMEDIATE');
  const commit = database.prepare('COMMIT');
  const newest = database.prepare('SELECT sequence, jws FROM records WHERE sequence > ? ORDER BY 1 DESC LIMIT 1');
  const insert = database.prepare(`INSERT INTO records (${COLUMNS}, jws) VALUES (${COLUMNS.map(() => '?')}, ?)`);
  const findParent = createParentFinder(database);

  return {
    database,
    key,
    isDetached: () => statSync(file, { throwIfNoEntry: false })?.ino !== inode,
    transact(work) {
      begin.run();
      const result = work();
      commit.run();
      return result;
    },
    insert(body, known) {
      // If the tail was cut behind our back, going on from what we last wrote leaves a gap that `verify` finds.
      const row = newest.get(known?.sequence ?? 0) as { sequence: number; jws: string } | undefined;
      const head = row ? { sequence: row.sequence, hash: hashRecord(row.jws) } : known;
      const sequence = (head?.sequence ?? 0) + 1;
      const time = new Date(Date.now()).toISOString();
      const parent = findParent(body, sequence);
      const unsigned: Entry = { sequence, previous: head?.hash ?? null, time, parent, ...body };
      const { entry, jws } = signEntry(unsigned, key);
      if (insert.run(...toColumns(entry), jws).changes !== 1) {
        throw new Error('The database discarded the record. Run "cloud-hitl audit verify".');
      }

      return { sequence, hash: hashRecord(jws) };
    },
  };
}

// Some models reuse a tool call id in every turn, so the join is settled now, while "the latest" has a meaning.
function createParentFinder(database: DatabaseSync): (body: Body, sequence: number) => number | undefined {
  const opener = database.prepare(`SELECT min(sequence) AS sequence FROM records INDEXED BY tickets
    WHERE ticket = ? AND kind = 'verdict'`);
  const unfinished = database.prepare(`SELECT sequence FROM (
      SELECT sequence FROM records INDEXED BY verdicts
      WHERE kind = 'verdict' AND sequence > ? AND call = ? AND session IS ? ORDER BY sequence DESC LIMIT 1
    ) AS latest WHERE NOT EXISTS (SELECT 1 FROM records WHERE kind = 'result' AND parent = latest.sequence)`);

  return (body, sequence) => {
    let row;
    if (body.kind === 'result') {
      row = unfinished.get(sequence - RESULT_WINDOW, body.toolCallId, body.sessionKey ?? null);
    } else if ('ticketId' in body && body.ticketId) {
      row = opener.get(body.ticketId);
    }

    return (row?.sequence ?? undefined) as number | undefined;
  };
}
