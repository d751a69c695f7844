import { toReason } from '../../model/fault.ts';
import { AuditError } from '../error.ts';
import { because, type ReasonName } from '../reasons.ts';

const SQLITE_BUSY = 5;

// By Node's error code, or SQLite's primary result code.
const REMEDIES: Record<string | number, ReasonName> = {
  ENOSPC: 'freeSpace',
  EDQUOT: 'freeSpace',
  EACCES: 'checkAccess',
  EPERM: 'checkAccess',
  EROFS: 'checkAccess',
  [SQLITE_BUSY]: 'closeWriter',
  8: 'checkAccess',
  10: 'checkDisk',
  11: 'restoreStore',
  13: 'freeSpace',
  14: 'checkAccess',
  26: 'restoreStore',
};

export function storeError(verb: 'read' | 'write', file: string, cause: unknown): Error {
  const remedy = REMEDIES[findCode(cause)];
  const problem = remedy ? because(remedy, { problem: toReason(cause) }) : toReason(cause);
  return new AuditError(verb === 'read' ? 'cannotRead' : 'cannotWrite', { file, problem }, { cause });
}

export function isBusy(error: unknown): boolean {
  return findCode(error) === SQLITE_BUSY;
}

function findCode(error: unknown): string | number {
  const { errcode, code = '' } = (error ?? {}) as { errcode?: number; code?: string };
  return errcode === undefined ? code : errcode % 256;
}
