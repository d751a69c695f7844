import { hash } from 'node:crypto';
import type { DatabaseSync } from 'node:sqlite';
import { joinRecords } from '../calls/read.ts';
import { toRow } from '../calls/row.ts';
import { fileCall, putRow, refileCall } from '../calls/table.ts';
import { AuditError } from '../error.ts';
import type { SigningKey } from '../keys/signing.ts';
import { hashRecord, signRecord } from '../record/jws.ts';
import { type ChainLink, findRequestId, type RecordBody } from '../record/types.ts';
import type { CallInfo } from '../types.ts';
import { RECORD_COLUMNS, toRecordColumns } from './formats.ts';
import { prepare } from './sqlite.ts';

const INSERT = `INSERT INTO records (${RECORD_COLUMNS}, jws) VALUES (?, ?, ?, ?, ?, ?)`;
const FIND_OPENER = `SELECT min(sequence) AS verdict FROM records INDEXED BY tickets WHERE ticket = ? AND kind = 'verdict'`;

/** Adds records to an open store. Its methods are called inside a transaction. */
export class Writer {
  readonly database: DatabaseSync;
  readonly key: SigningKey;

  constructor(database: DatabaseSync, key: SigningKey) {
    this.database = database;
    this.key = key;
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
    if (body.kind === 'result') {
      const row = prepare(this.database, 'SELECT verdict FROM unfinished WHERE call = ?').get(toCallKey(body));
      return row?.verdict as number | undefined;
    }

    const request = findRequestId(body);
    const row = request ? prepare(this.database, FIND_OPENER).get(request) : undefined;
    return (row?.verdict ?? undefined) as number | undefined;
  }

  insert(body: RecordBody, head: ChainLink | undefined, parent?: number): ChainLink {
    const sequence = (head?.sequence ?? 0) + 1;
    const time = new Date(Date.now()).toISOString();
    const { record, jws } = signRecord(
      { version: 2, sequence, previous: head?.hash ?? null, time, parent, ...body },
      this.key,
    );
    if (prepare(this.database, INSERT).run(...toRecordColumns(record), jws).changes !== 1) {
      throw new AuditError('discarded');
    }

    if (parent !== undefined) {
      refileCall(this.database, parent);
    } else if (record.kind === 'verdict' && record.ticketId) {
      fileCall(this.database, sequence);
    } else if (record.kind === 'verdict') {
      // No other record can belong to it yet, so nothing needs to be read back.
      putRow(this.database, toRow(joinRecords(record)));
    }

    this.#trackUnfinished(body, sequence, parent);
    return { sequence, hash: hashRecord(jws) };
  }

  // Some models reuse a tool call id in every turn, so the join is settled now, while "the latest" has a meaning.
  #trackUnfinished(body: RecordBody, sequence: number, parent: number | undefined): void {
    if (body.kind === 'verdict') {
      prepare(this.database, 'INSERT OR REPLACE INTO unfinished VALUES (?, ?)').run(toCallKey(body), sequence);
    } else if (body.kind === 'result' && body.status !== 'running') {
      prepare(this.database, 'DELETE FROM unfinished WHERE call = ? AND verdict = ?').run(
        toCallKey(body),
        parent ?? null,
      );
    }
  }

  #findLink(clause: string, ...values: number[]): ChainLink | undefined {
    const [row] = prepare(this.database, `SELECT sequence, jws FROM records ${clause}`).all(...values);
    return row && { sequence: row.sequence as number, hash: hashRecord(row.jws as string) };
  }
}

function toCallKey({ sessionKey, toolCallId }: CallInfo): bigint {
  return hash('sha256', JSON.stringify([sessionKey, toolCallId]), 'buffer').readBigInt64BE();
}
