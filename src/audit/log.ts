import { createBody } from './record/body.ts';
import { LOCK_WAIT_MS, storeFile } from './store/database.ts';
import { storeError } from './store/errors.ts';
import { prune } from './store/retention.ts';
import { FORMAT } from './store/schema.ts';
import { openWriter, type Writer } from './store/writer.ts';
import type { AuditEvent, AuditLog, Link, StoreOptions } from './types.ts';

const PRUNE_INTERVAL_MS = 3_600_000;

// Waiting blocks the gateway, so a store that has just failed is not given the full wait again.
const LOCK_WAIT_AFTER_FAILURE_MS = 50;

/** Never throws: the store is opened by the first append, and again after any that failed. */
export function openAuditLog(options: StoreOptions): AuditLog {
  let writer: Writer | undefined;
  let head: Link | undefined;
  let hasFailed = false;
  let nextPruneAt = 0;

  function close(): void {
    const closing = writer;
    writer = undefined;
    closing?.database.close();
  }

  function connect(): Writer {
    if (writer?.isDetached()) {
      close();
    }

    writer ??= openWriter(options, hasFailed ? LOCK_WAIT_AFTER_FAILURE_MS : LOCK_WAIT_MS);
    return writer;
  }

  function write(connected: Writer, event: AuditEvent, durable: boolean): Link {
    const body = createBody(event, connected.key.digestKey);
    if (durable) {
      connected.database.exec('PRAGMA synchronous = FULL');
    }

    const link = connected.transact(() => connected.insert(body, head));
    if (durable || hasFailed) {
      connected.database.exec(`PRAGMA synchronous = NORMAL; PRAGMA busy_timeout = ${LOCK_WAIT_MS}`);
    }

    return link;
  }

  // The record is already stored, so trouble here must not block its command.
  function applyRetention(retentionDays: number, newest: Link): void {
    nextPruneAt = Date.now() + PRUNE_INTERVAL_MS;
    try {
      const pruned = prune(connect(), { directory: options.directory, retentionDays }, newest);
      head = pruned.head;
      nextPruneAt = pruned.hasMore ? 0 : nextPruneAt;
    } catch (error) {
      close();
      process.emitWarning(`cloud-hitl kept audit records that are due for removal: ${(error as Error).message}`);
    }
  }

  return {
    append(event, { durable }) {
      try {
        head = write(connect(), event, durable);
        hasFailed = false;
      } catch (error) {
        hasFailed = true;
        close();
        throw storeError('write to', storeFile(options.directory), error);
      }

      const { sequence } = head;
      if (options.retentionDays !== undefined && Date.now() >= nextPruneAt) {
        applyRetention(options.retentionDays, head);
      }

      return sequence;
    },
    close,
  };
}

/** Says that the store is writable and the key usable, or throws the cause. It adds no record. */
export function probeStore(options: StoreOptions): string {
  const file = storeFile(options.directory);
  let writer: Writer | undefined;
  try {
    writer = openWriter(options, LOCK_WAIT_MS);
    // Setting the version that it already has is a real write to the disk that changes nothing.
    writer.database.exec(`PRAGMA synchronous = FULL; PRAGMA user_version = ${FORMAT}`);
    return `${file} is writable, and records are signed with key ${writer.key.keyId}`;
  } catch (error) {
    throw storeError('write to', file, error);
  } finally {
    writer?.database.close();
  }
}
