import { hash } from 'node:crypto';
import type { DatabaseSync, StatementSync } from 'node:sqlite';
import { CallTable } from '../calls/table.ts';
import { AuditError } from '../error.ts';
import type { SigningKey } from '../keys/signing.ts';
import { hashRecord, signRecord } from '../record/jws.ts';
import type { ChainLink, RecordBody } from '../record/types.ts';
import type { CallInfo } from '../types.ts';
import { RECORD_COLUMNS, toRecordColumns } from './formats.ts';

/** Adds records to an open store. Its methods are called inside a transaction. */
export class Writer {
  readonly database: DatabaseSync;
  readonly key: SigningKey;
  readonly calls: CallTable;
  readonly #statements = new Map<string, StatementSync>();

  constructor(database: DatabaseSync, key: SigningKey) {
    this.database = database;
    this.key = key;
    this.calls = new CallTable(database);
  }

  /**
   * The record to chain the next one to. `known` is the last that this process wrote: if it is gone, going on from it
   * leaves a break that `verify` finds.
   */
  findHead(known: ChainLink | undefined): { head: ChainLink | undefined; isKnownLost: boolean } {
    const newest = this.#findLink('ORDER BY sequence DESC LIMIT 1');
    if (known === undefined || newest?.hash === known.hash) {
      return { head: newest, isKnownLost: false };
    }

    if (newest === undefined || newest.sequence <= known.sequence) {
      return { head: known, isKnownLost: true };
    }

    // Retention in another process may have removed it.
    const stored = this.#findLink('WHERE sequence = ?', known.sequence);
    return { head: newest, isKnownLost: stored !== undefined && stored.hash !== known.hash };
  }

  /** The verdict that a record follows from. */
  findParent(body: RecordBody): number | undefined {
    const ticket = 'ticketId' in body ? body.ticketId : undefined;
    const opener = `SELECT min(sequence) AS verdict FROM records INDEXED BY tickets WHERE ticket = ? AND kind = 'verdict'`;
    const row =
      body.kind === 'result'
        ? this.#prepare('SELECT verdict FROM unfinished WHERE call = ?').get(toCallKey(body))
        : ticket
          ? this.#prepare(opener).get(ticket)
          : undefined;
    return (row?.verdict ?? undefined) as number | undefined;
  }

  insert(body: RecordBody, head: ChainLink | undefined, parent?: number): ChainLink {
    const sequence = (head?.sequence ?? 0) + 1;
    const time = new Date(Date.now()).toISOString();
    const { record, jws } = signRecord(
      { version: 2, sequence, previous: head?.hash ?? null, time, parent, ...body },
      this.key,
    );
    const insert = this.#prepare(`INSERT INTO records (${RECORD_COLUMNS}, jws) VALUES (?, ?, ?, ?, ?, ?)`);
    if (insert.run(...toRecordColumns(record), jws).changes !== 1) {
      throw new AuditError('discarded');
    }

    if (parent !== undefined) {
      this.calls.refile(parent);
    } else if (body.kind === 'verdict') {
      this.calls.file(sequence);
    }

    this.#trackUnfinished(body, sequence, parent);
    return { sequence, hash: hashRecord(jws) };
  }

  // Some models reuse a tool call id in every turn, so the join is settled now, while "the latest" has a meaning.
  #trackUnfinished(body: RecordBody, sequence: number, parent: number | undefined): void {
    if (body.kind === 'verdict') {
      this.#prepare('INSERT OR REPLACE INTO unfinished VALUES (?, ?)').run(toCallKey(body), sequence);
    } else if (body.kind === 'result' && body.status !== 'running') {
      this.#prepare('DELETE FROM unfinished WHERE call = ? AND verdict = ?').run(toCallKey(body), parent ?? null);
    }
  }

  #findLink(clause: string, ...values: number[]): ChainLink | undefined {
    const [row] = this.#prepare(`SELECT sequence, jws FROM records ${clause}`).all(...values);
    return row && { sequence: row.sequence as number, hash: hashRecord(row.jws as string) };
  }

  // A process that writes one record prepares only what that record needs.
  #prepare(sql: string): StatementSync {
    const statement = this.#statements.get(sql) ?? this.database.prepare(sql);
    this.#statements.set(sql, statement);
    return statement;
  }
}

function toCallKey({ sessionKey, toolCallId }: CallInfo): bigint {
  return hash('sha256', JSON.stringify([sessionKey, toolCallId]), 'buffer').readBigInt64BE();
}
