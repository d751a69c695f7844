import { closeSync, constants, fstatSync, openSync, readSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { Mount } from '../../model/action.ts';
import { readFolder } from '../../text/files.ts';
import { getOrCreate, lazily } from '../../text/lazily.ts';
import { sha256 } from '../../text/sha256.ts';
import type { Context } from '../context.ts';
import { admit, LimitError, LIMITS, spend } from '../limits.ts';
import { isKnown, withoutHoles } from '../values/holes.ts';

type FileKind = 'file' | 'folder' | 'missing' | 'special';

// The disk is taken to stand still during one analysis.
const kinds = new Map<string, FileKind>();
const listings = new Map<string, string[]>();
const trees = new Map<string, Array<{ name: string; path: string }>>();

let mount: Mount | undefined;

// A sandbox sees one of this machine's folders under another name.
function onDisk(path: string): string {
  return mount ? moved(path, mount.mountedAt, mount.folder) : path;
}

function moved(path: string, from: string, to: string): string {
  return `${path}/`.startsWith(`${from}/`) ? to + path.slice(from.length) : path;
}

export function resetDisk(given?: Mount): void {
  mount = given;
  if (kinds.size + listings.size > 0) {
    kinds.clear();
    listings.clear();
    trees.clear();
  }
}

export function fileKind(path: string): FileKind {
  spend(0.5);
  return getOrCreate(kinds, path, readKind);
}

/** Whether a path is known, and is that of a regular file. */
export function isFile(path: string): boolean {
  return isKnown(path) && fileKind(path) === 'file';
}

export function listFolder(path: string): readonly string[] {
  if (!listings.has(path)) {
    const names = readFolder(onDisk(path));
    spend(names ? 20 + names.length : 0);
    listings.set(path, names?.toSorted() ?? []);
  }
  const names = listings.get(path)!;
  spend(1 + names.length / 4);
  return names;
}

const MOST_FOLDERS = 40;

/** What lies in a folder and in the nearest ones under it, without hidden folders and installed packages. */
export function listTree(root: string): ReadonlyArray<{ name: string; path: string }> {
  const found = trees.get(root) ?? [];
  const folders = trees.has(root) ? [] : [root];
  for (const folder of folders) {
    for (const name of listFolder(folder).slice(0, 500)) {
      const path = `${folder}/${name}`;
      found.push({ name, path });
      const isEntered = folders.length < MOST_FOLDERS && !name.includes('.') && name !== 'node_modules';
      if (isEntered && fileKind(path) === 'folder') {
        folders.push(path);
      }
    }
  }
  trees.set(root, found);
  spend(found.length / 16);
  return found;
}

function readKind(path: string): FileKind {
  spend(20);
  try {
    const stats = statSync(onDisk(path), { throwIfNoEntry: false });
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

/** Where a path leads, by the name that the command knows it under. */
export function realPath(path: string): string {
  spend(20);
  try {
    const real = realpathSync.native(onDisk(path));
    return mount && onDisk(path) !== path ? moved(real, realpathSync.native(mount.folder), mount.mountedAt) : real;
  } catch {
    return path;
  }
}

export function fileSize(path: string): number {
  return statSync(onDisk(path)).size;
}

export function isLink(path: string): boolean {
  return realPath(path) !== join(realPath(dirname(path)), basename(path));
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
    findings.files.set(path, bytes && { text: decode(bytes), digest: lazily(() => sha256(bytes)) });
  }
  return findings.files.get(path)?.text;
}

/** Reads a small file that the result may turn out not to depend on, so its digest is not noted. */
export function peekText(path: string): string | undefined {
  if (fileKind(path) !== 'file') {
    return undefined;
  }
  try {
    return readBytes(path, LIMITS.size)?.toString();
  } catch {
    return undefined;
  }
}

const HEAD_SIZE = 80;

function readBytes(path: string, room: number): Buffer | undefined {
  let descriptor: number;
  try {
    // Without O_NONBLOCK, a file that was swapped for a FIFO would hang the gate.
    descriptor = openSync(onDisk(path), constants.O_RDONLY | constants.O_NONBLOCK);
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
