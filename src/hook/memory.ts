import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import type { Memory } from '../advisers/types.ts';
import { sha256 } from '../text/sha256.ts';

export type FileMemory = Memory & { delete(key: string): void };

// Looking at every file on every write would grow with a busy day's calls.
const sweepChance = 1 / 50;

/** A memory that outlasts the process. Each value is a file, whose time of change is when it is due. */
export function openMemory(dataDirectory: string, name: string, digest: (key: string) => string = sha256): FileMemory {
  const folder = path.join(dataDirectory, 'hook', name);
  const locate = (key: string) => path.join(folder, digest(key));
  return {
    get(key) {
      try {
        const file = locate(key);
        return isDue(file) ? undefined : JSON.parse(readFileSync(file, 'utf8'));
      } catch {
        return undefined;
      }
    },
    set(key, value, lifetimeMs) {
      const file = locate(key);
      const draft = `${file}.${process.pid}`;
      const due = new Date(Date.now() + lifetimeMs);
      mkdirSync(folder, { recursive: true, mode: 0o700 });
      writeFileSync(draft, JSON.stringify(value ?? null), { mode: 0o600 });
      utimesSync(draft, due, due);
      renameSync(draft, file);
      if (Math.random() < sweepChance) {
        sweep(folder);
      }
    },
    delete: (key) => rmSync(locate(key), { force: true }),
  };
}

// A minute's grace spares the file that another process is writing.
function sweep(folder: string): void {
  for (const file of readdirSync(folder).map((name) => path.join(folder, name))) {
    if (isDue(file, 60_000)) {
      rmSync(file, { force: true });
    }
  }
}

function isDue(file: string, graceMs = 0): boolean {
  return (statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0) + graceMs <= Date.now();
}
