import { closeSync, constants, fstatSync, openSync, readdirSync, readSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { Context } from '../context.ts';
import { admit, LimitError, LIMITS, spend } from '../limits.ts';
import { withoutHoles } from '../values/holes.ts';

type FileKind = 'file' | 'folder' | 'missing' | 'special';

export function fileKind(path: string): FileKind {
  spend(20);
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats) {
      return 'missing';
    }
    // Files under /proc look regular, but their content depends on who reads them.
    if (stats.isFile()) {
      return /^\/(?:proc|sys)\//.test(path) ? 'special' : 'file';
    }
    return stats.isDirectory() ? 'folder' : 'special';
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EACCES' ? 'special' : 'missing';
  }
}

export function realPath(path: string): string {
  spend(20);
  try {
    return realpathSync.native(path);
  } catch {
    return path;
  }
}

export function isLink(path: string): boolean {
  return realPath(path) !== join(realPath(dirname(path)), basename(path));
}

export function listFolder(path: string): string[] {
  let names: string[];
  try {
    names = readdirSync(path);
  } catch {
    return [];
  }
  spend(20 + names.length);
  return names.toSorted();
}

/**
 * Reads a regular file once for each analysis, and notes its digest. Nothing is kept between analyses, so that a changed
 * script is always seen. Returns `undefined` for a compiled program or a file that may not be opened.
 */
export function readText(path: string, { session: { findings } }: Context): string | undefined {
  if (!findings.files.has(path)) {
    if (findings.files.size >= LIMITS.files) {
      throw new LimitError(LIMITS.files, 'files');
    }
    const bytes = readBytes(path, LIMITS.bytes - findings.bytes);
    findings.bytes += bytes?.length ?? 0;
    findings.files.set(path, bytes && { text: decode(bytes), digest: digest(bytes) });
  }
  return findings.files.get(path)?.text;
}

const HEAD_SIZE = 80;

function readBytes(path: string, room: number): Buffer | undefined {
  let descriptor: number;
  try {
    // Without O_NONBLOCK, a file that was swapped for a FIFO would hang the gate.
    descriptor = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
  } catch {
    return undefined;
  }
  try {
    const stats = fstatSync(descriptor);
    if (!stats.isFile() || isBinary(readStart(descriptor, HEAD_SIZE))) {
      return undefined;
    }
    if (stats.size > room) {
      throw new LimitError(LIMITS.bytes, 'bytes');
    }
    admit(stats.size);
    return readStart(descriptor, stats.size);
  } finally {
    closeSync(descriptor);
  }
}

function readStart(descriptor: number, size: number): Buffer {
  const bytes = Buffer.allocUnsafe(size);
  return bytes.subarray(0, readSync(descriptor, bytes, 0, size, 0));
}

// As in bash, only a NUL in the first line makes a file binary.
function isBinary(head: Buffer): boolean {
  const lineEnd = head.indexOf('\n');
  return head.subarray(0, lineEnd === -1 ? undefined : lineEnd).includes(0);
}

function decode(bytes: Buffer): string {
  return withoutHoles(new TextDecoder().decode(bytes).replaceAll('\0', ''));
}

// Loading node:crypto takes milliseconds, and most commands run no file.
function digest(bytes: Buffer): string {
  return process.getBuiltinModule('node:crypto').createHash('sha256').update(bytes).digest('hex');
}
