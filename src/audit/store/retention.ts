import { verify } from 'node:crypto';
import type { DatabaseSync } from 'node:sqlite';
import { refileCall } from '../calls/table.ts';
import { AuditError } from '../error.ts';
import { publicKeyDirectory, readTrustedKeys } from '../keys/public.ts';
import { decodeKeyId, decodeRecord, hashRecord, splitSignature } from '../record/jws.ts';
import type { ChainLink, CheckpointBody } from '../record/types.ts';
import { prepare, transact } from './sqlite.ts';
import type { Writer } from './writer.ts';

const DAY_MS = 86_400_000;

// Each removal adds a checkpoint, so expired records are left to gather for a while.
const GRACE_MS = 3_600_000;

// The hook waits for this, so a backlog is cleared a little at each append.
const BATCH_SIZE = 200;

type Retention = { directory: string; retentionDays: number };
type Row = { sequence: number; time: number; ticket: string | null; jws: string };

/** Removes some of the oldest records and signs a checkpoint that says so, in one transaction. Gives the new head. */
export function prune(writer: Writer, { directory, retentionDays }: Retention, known: ChainLink): ChainLink {
  const { database } = writer;
  const cutoff = Date.now() - retentionDays * DAY_MS;
  const select = prepare(
    database,
    'SELECT sequence, time, ticket, jws FROM records WHERE sequence < ? ORDER BY 1 LIMIT ?',
  );
  const listOldest = (limit: number) => select.all(known.sequence, limit) as Row[];
  if (!listOldest(1).some(({ time }) => time < cutoff - GRACE_MS)) {
    return known;
  }

  return transact(database, () => {
    const oldest = listOldest(BATCH_SIZE);
    const firstKept = oldest.findIndex((row) => row.time >= cutoff);
    const expired = firstKept === -1 ? oldest : oldest.slice(0, firstKept);
    if (expired.length === 0) {
      return known;
    }

    const removed = proveExpired(expired.at(-1)!, cutoff, directory);
    remove(database, expired, removed.sequence);
    return writer.insert({ kind: 'checkpoint', removed, retentionDays }, writer.findHead(known).head);
  });
}

function remove(database: DatabaseSync, expired: Row[], last: number): void {
  database.exec(`DELETE FROM records WHERE sequence <= ${last}; DELETE FROM unfinished WHERE verdict <= ${last}`);
  // A call that was parked may live on in its repeat.
  const findRepeat = database.prepare(`SELECT sequence FROM records WHERE ticket = ? AND kind = 'verdict' LIMIT 1`);
  for (const { sequence } of expired.flatMap(({ ticket }) => findRepeat.all(ticket))) {
    refileCall(database, sequence as number);
  }

  database.exec(`DELETE FROM calls WHERE sequence <= ${last}`);
}

// Otherwise, backdating a column would get a genuine checkpoint signed for the removal of recent records.
function proveExpired(row: Row, cutoff: number, directory: string): CheckpointBody['removed'] {
  const trusted = readTrustedKeys([publicKeyDirectory(directory)]).get(decodeKeyId(row.jws) ?? '');
  const { signed, signature } = splitSignature(row.jws);
  const record = trusted && verify(null, signed, trusted.key, signature) ? decodeRecord(row.jws) : undefined;
  if (record?.sequence !== row.sequence || Date.parse(record.time) >= cutoff) {
    throw new AuditError('unprovenRecord', { sequence: row.sequence });
  }

  return { sequence: record.sequence, hash: hashRecord(row.jws), time: record.time };
}
