import { randomUUID } from 'node:crypto';
import {
  closeSync,
  existsSync,
  fsyncSync,
  linkSync,
  mkdirSync,
  openSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import path from 'node:path';
import { AuditError } from '../error.ts';

/** The file appears whole or not at all, and of two processes that race, both end up with the winner's. */
export function createFileOnce(file: string, text: string): void {
  const directory = path.dirname(file);
  mkdirSync(directory, { recursive: true, mode: 0o700 });
  const draft = `${file}.${randomUUID()}.tmp`;
  try {
    writeFileSync(draft, `${text}\n`, { mode: 0o600, flag: 'wx', flush: true });
    linkSync(draft, file);
    syncDirectory(directory);
  } catch (error) {
    if (!existsSync(file)) {
      throw error;
    }
  } finally {
    rmSync(draft, { force: true });
  }
}

export function readKeyText(file: string): string {
  try {
    return new TextDecoder().decode(readFileSync(file));
  } catch (error) {
    throw new AuditError(
      'unreadableKey',
      { file, code: String((error as NodeJS.ErrnoException).code) },
      { cause: error },
    );
  }
}

// Records that survive a power cut are worth little if the name of their key does not.
function syncDirectory(directory: string): void {
  if (process.platform === 'win32') {
    return;
  }

  const descriptor = openSync(directory, 'r');
  try {
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}
