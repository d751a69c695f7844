import { renameSync, statSync, type Stats } from 'node:fs';
import type { DatabaseSync } from 'node:sqlite';

const STORE = '';
const LOG = '-wal';
const SUFFIXES = [STORE, LOG, '-shm'] as const;

type Suffix = (typeof SUFFIXES)[number];
type Files = Partial<Record<Suffix, Stats>>;

/**
 * Notices when something other than SQLite has been at the files of an open store. SQLite itself does not: it answers
 * from its cache, and goes on writing a log that nobody will be able to read.
 */
export class StoreWatch {
  readonly #file: string;
  readonly #database: DatabaseSync;
  #seen: Files;

  constructor(file: string, database: DatabaseSync) {
    this.#file = file;
    this.#database = database;
    this.#seen = this.#stat();
  }

  /** Says whether the connection is still good to write to. If not, it must be closed and the store opened again. */
  check(): boolean {
    const [before, now] = [this.#seen, this.#stat()];
    this.#seen = now;
    const isSameFile = (suffix: Suffix) => now[suffix]?.ino === before[suffix]?.ino;
    if (!now[STORE] || !before[STORE] || !isSameFile(STORE)) {
      // The old store's log must not be played into whatever has taken its place.
      this.#setAside(SUFFIXES.filter((suffix) => now[suffix] && isSameFile(suffix)));
      return false;
    }

    // Checkpoints and VACUUM change the files too, so a change is only a reason to look.
    const hasShrunk = now[STORE].size < before[STORE].size;
    const hasChanged = now[STORE].mtimeMs !== before[STORE].mtimeMs || (now[LOG]?.size ?? 0) < (before[LOG]?.size ?? 0);
    if (now[STORE].size === 0 || ((hasShrunk || hasChanged) && !this.#isReadable(hasShrunk))) {
      this.#setAside(SUFFIXES.filter((suffix) => now[suffix]));
      return false;
    }

    return SUFFIXES.every(isSameFile);
  }

  #stat(): Files {
    return Object.fromEntries(
      SUFFIXES.map((suffix) => [suffix, statSync(this.#file + suffix, { throwIfNoEntry: false })]),
    );
  }

  #isReadable(isThorough: boolean): boolean {
    try {
      this.#database.exec(`PRAGMA shrink_memory; SELECT count(*) FROM sqlite_schema;
        SELECT length(jws) FROM records ORDER BY sequence LIMIT 1;
        SELECT length(jws) FROM records ORDER BY sequence DESC LIMIT 1`);
      return !isThorough || this.#database.prepare('PRAGMA quick_check(1)').get()?.quick_check === 'ok';
    } catch {
      return false;
    }
  }

  // What is left may still hold records, so nothing is deleted.
  #setAside(suffixes: string[]): void {
    const kept = `${this.#file}.damaged-${Date.now()}`;
    for (const suffix of suffixes) {
      renameSync(this.#file + suffix, kept + suffix);
    }
  }
}
