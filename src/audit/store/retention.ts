import { verify } from 'node:crypto';
import { publicKeyDirectory, readTrustedKeys } from '../keys/public.ts';
import { decodeEntry, decodeKeyId, hashRecord, splitSignature } from '../record/jws.ts';
import type { CheckpointBody, Link } from '../types.ts';
import type { Writer } from './writer.ts';

const DAY_MS = 86_400_000;

// The hook waits for this, so a backlog is cleared a little at each append.
const BATCH_SIZE = 200;

type Retention = { directory: string; retentionDays: number };

/** Removes some of the oldest records and signs a checkpoint that says so, in one transaction. */
export function prune(writer: Writer, retention: Retention, head: Link): { head: Link; hasMore: boolean } {
  const { directory, retentionDays } = retention;
  const cutoff = Date.now() - retentionDays * DAY_MS;
  return writer.transact(() => {
    const oldest = writer.database
      .prepare('SELECT sequence, time, jws FROM records WHERE sequence < ? ORDER BY sequence LIMIT ?')
      .all(head.sequence, BATCH_SIZE) as Array<{ sequence: number; time: number; jws: string }>;
    const firstKept = oldest.findIndex((row) => row.time >= cutoff);
    const last = firstKept === -1 ? oldest.at(-1) : oldest[firstKept - 1];
    if (last === undefined) {
      return { head, hasMore: false };
    }

    const removed = proveExpired(last, cutoff, directory);
    writer.database.prepare('DELETE FROM records WHERE sequence <= ?').run(removed.sequence);
    return { head: writer.insert({ kind: 'checkpoint', removed, retentionDays }, head), hasMore: firstKept === -1 };
  });
}

// Otherwise, backdating a column would get a genuine checkpoint signed for the removal of recent records.
function proveExpired(row: { sequence: number; jws: string }, cutoff: number, directory: string) {
  const trusted = readTrustedKeys([publicKeyDirectory(directory)]).get(decodeKeyId(row.jws) ?? '');
  const { signed, signature } = splitSignature(row.jws);
  const entry = trusted && verify(null, signed, trusted.key, signature) ? decodeEntry(row.jws) : undefined;
  if (entry?.sequence !== row.sequence || Date.parse(entry.time) >= cutoff) {
    throw new Error(`Record ${row.sequence} does not verify. Run "cloud-hitl audit verify".`);
  }

  return { sequence: entry.sequence, hash: hashRecord(row.jws), time: entry.time } satisfies CheckpointBody['removed'];
}
