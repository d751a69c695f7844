import { existsSync } from 'node:fs';
import { fileCall, listUnfiled } from '../calls/table.ts';
import { openForWriting, storeFile } from './database.ts';
import { isBusy } from './errors.ts';
import { transact } from './sqlite.ts';

// A step takes some milliseconds, and the pause lets commands and other writers through.
const STEP_SIZE = 200;
const PAUSE_MS = 20;
const STEP_LOCK_WAIT_MS = 50;

const underWay = new Set<string>();

/**
 * Files the calls of an older format: one step now, and the rest for as long as this process lives anyway. Each step is
 * a transaction, so any process can take up where another was killed.
 */
export function continueUpgrade(directory: string, warn: (message: string) => void): void {
  if (underWay.has(directory)) {
    return;
  }

  try {
    if (!existsSync(storeFile(directory)) || !fileSome(directory)) {
      return;
    }
  } catch (error) {
    if (!isBusy(error)) {
      warn(`Older audit records could not be indexed, so searches of them are slow: ${(error as Error).message}`);
      return;
    }
  }

  underWay.add(directory);
  setTimeout(() => {
    underWay.delete(directory);
    continueUpgrade(directory, warn);
  }, PAUSE_MS).unref();
}

/** Says whether more may be left. */
function fileSome(directory: string): boolean {
  const database = openForWriting(directory, STEP_LOCK_WAIT_MS);
  try {
    return transact(database, () => {
      const batch = listUnfiled(database, STEP_SIZE);
      for (const sequence of batch) {
        fileCall(database, sequence);
      }

      return batch.length === STEP_SIZE;
    });
  } finally {
    database.close();
  }
}
