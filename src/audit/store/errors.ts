const SQLITE_BUSY = 5;

const NO_SPACE = 'Free some disk space.';
const NO_ACCESS = 'Check that this user may write to the file and its folder.';
const DAMAGED = 'Stop the gateway, then restore the store from a backup or move it away to start a new one.';

// By Node's error code, or SQLite's primary result code.
const REMEDIES: Record<string | number, string> = {
  ENOSPC: NO_SPACE,
  EDQUOT: NO_SPACE,
  EACCES: NO_ACCESS,
  EPERM: NO_ACCESS,
  EROFS: NO_ACCESS,
  [SQLITE_BUSY]: 'Close the other program that is writing to it.',
  8: NO_ACCESS,
  10: 'Check the disk and its free space.',
  11: DAMAGED,
  13: NO_SPACE,
  14: NO_ACCESS,
  26: DAMAGED,
};

export function storeError(verb: 'read' | 'write to', file: string, cause: unknown): Error {
  const message = cause instanceof Error ? cause.message : String(cause);
  const remedy = REMEDIES[findCode(cause)];
  return new Error(`Cannot ${verb} the audit store ${file}: ${message}${remedy ? `. ${remedy}` : ''}`, { cause });
}

export function isBusy(error: unknown): boolean {
  return findCode(error) === SQLITE_BUSY;
}

function findCode(error: unknown): string | number {
  const { errcode, code = '' } = (error ?? {}) as { errcode?: number; code?: string };
  return errcode === undefined ? code : errcode % 256;
}
