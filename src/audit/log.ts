import { Fault } from '../model/fault.ts';
import { listUnfiled } from './calls/table.ts';
import { loadSigningKey } from './keys/signing.ts';
import { createBody } from './record/body.ts';
import type { ChainLink } from './record/types.ts';
import { LOCK_WAIT_MS, openForWriting, storeFile } from './store/database.ts';
import { storeError } from './store/errors.ts';
import { STORE_FORMAT } from './store/formats.ts';
import { findLoss, noteLoss } from './store/loss.ts';
import { prune } from './store/retention.ts';
import { transact } from './store/sqlite.ts';
import { continueUpgrade } from './store/upgrade.ts';
import { StoreWatch } from './store/watch.ts';
import { Writer } from './store/writer.ts';
import type { AuditEvent, AuditLog, StoreOptions } from './types.ts';

const PRUNE_RETRY_MS = 3_600_000;

// Waiting blocks the gateway, so a store that has just failed is not given the full wait again.
const LOCK_WAIT_AFTER_FAILURE_MS = 50;

/** Never throws: the store is opened by the first append, and again after any that failed. */
export function openAuditLog(options: StoreOptions): AuditLog {
  const { directory, retentionDays, warn = (message) => process.emitWarning(`cloud-hitl: ${message}`) } = options;
  let connection: { writer: Writer; watch: StoreWatch } | undefined;
  let known: ChainLink | undefined;
  let hasFailed = false;
  let nextPruneAt = 0;

  function close(): void {
    const closing = connection;
    connection = undefined;
    closing?.writer.database.close();
  }

  function connect(): Writer {
    if (connection?.watch.check()) {
      return connection.writer;
    }

    close();
    const writer = openWriter(options, hasFailed ? LOCK_WAIT_AFTER_FAILURE_MS : LOCK_WAIT_MS);
    connection = { writer, watch: new StoreWatch(storeFile(directory), writer.database) };
    if (listUnfiled(writer.database, 1).length > 0) {
      continueUpgrade(directory, warn);
    }

    return writer;
  }

  function write(writer: Writer, event: AuditEvent, durable: boolean): ChainLink | undefined {
    const { database } = writer;
    const body = createBody(event, writer.key.digestKey);
    if (durable) {
      database.exec('PRAGMA synchronous = FULL');
    }

    const link = transact(database, () => {
      const parent = (event.kind === 'result' ? event.parent : undefined) ?? writer.findParent(body);
      if (event.kind === 'result' && parent === undefined) {
        return undefined;
      }

      const { head, isKnownLost } = writer.findHead(known);
      if (known && isKnownLost) {
        warn(noteLoss(directory, known.sequence));
      }

      return writer.insert(body, head, parent);
    });
    if (durable || hasFailed) {
      database.exec(`PRAGMA synchronous = NORMAL; PRAGMA busy_timeout = ${LOCK_WAIT_MS}`);
    }

    return link;
  }

  // The record is already stored, so trouble here must not block its command.
  function applyRetention(writer: Writer, newest: ChainLink): ChainLink {
    try {
      return retentionDays === undefined || Date.now() < nextPruneAt
        ? newest
        : prune(writer, { directory, retentionDays }, newest);
    } catch (error) {
      nextPruneAt = Date.now() + PRUNE_RETRY_MS;
      close();
      warn(`Audit records that are due for removal were kept: ${(error as Error).message}`);
      return newest;
    }
  }

  return {
    append(event, { durable }) {
      try {
        const writer = connect();
        const link = write(writer, event, durable);
        hasFailed = false;
        known = link ? applyRetention(writer, link) : known;
        return link?.sequence;
      } catch (error) {
        hasFailed = true;
        close();
        throw storeError('write', storeFile(directory), error);
      }
    },
    close,
  };
}

/** Says that the store is writable and the key usable, or throws the cause. It adds no record. */
export function probeStore(options: StoreOptions): string {
  const file = storeFile(options.directory);
  const loss = findLoss(options.directory);
  if (loss) {
    throw new Fault(loss);
  }

  let writer: Writer | undefined;
  try {
    writer = openWriter(options, LOCK_WAIT_MS);
    // Setting the version that it already has is a real write to the disk that changes nothing.
    writer.database.exec(`PRAGMA synchronous = FULL; PRAGMA user_version = ${STORE_FORMAT}`);
    return `${file} is writable, and records are signed with key ${writer.key.keyId}`;
  } catch (error) {
    throw storeError('write', file, error);
  } finally {
    writer?.database.close();
  }
}

function openWriter(options: StoreOptions, lockWaitMs: number): Writer {
  const database = openForWriting(options.directory, lockWaitMs);
  try {
    return new Writer(database, loadSigningKey(options));
  } catch (error) {
    database.close();
    throw error;
  }
}
