import { renameSync, statSync, type Stats } from 'node:fs';
import type { DatabaseSync } from 'node:sqlite';

const SUFFIXES = ['', '-wal', '-shm'];

/**
 * Notices when something other than SQLite has been at the files of an open store. SQLite itself does not: it answers
 * from its cache, and goes on writing a log that nobody will be able to read.
 */
export class StoreWatch {
  readonly #file: string;
  readonly #database: DatabaseSync;
  #seen: Array<Stats | undefined>;

  constructor(file: string, database: DatabaseSync) {
    this.#file = file;
    this.#database = database;
    this.#seen = this.#stat();
  }

  /** Says whether the connection is still good to write to. If not, it must be closed and the store opened again. */
  check(): boolean {
    const seen = this.#seen;
    this.#seen = this.#stat();
    const [[store, log], [storeBefore, logBefore]] = [this.#seen, seen];
    const isSame = this.#seen.map((stats, index) => stats?.ino === seen[index]?.ino);
    if (!store || !storeBefore || !isSame[0]) {
      // The old store's log must not be played into whatever has taken its place.
      this.#setAside(SUFFIXES.filter((_, index) => isSame[index]));
      return false;
    }

    // Checkpoints and VACUUM change the files too, so a change is only a reason to look.
    const hasShrunk = store.size < storeBefore.size;
    const hasChanged = store.mtimeMs !== storeBefore.mtimeMs || (log?.size ?? 0) < (logBefore?.size ?? 0);
    if (store.size === 0 || ((hasShrunk || hasChanged) && !this.#isReadable(hasShrunk))) {
      this.#setAside(SUFFIXES.filter((_, index) => this.#seen[index]));
      return false;
    }

    return isSame.every(Boolean);
  }

  #stat(): Array<Stats | undefined> {
    return SUFFIXES.map((suffix) => statSync(this.#file + suffix, { throwIfNoEntry: false }));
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
