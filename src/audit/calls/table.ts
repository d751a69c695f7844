import type { DatabaseSync, StatementSync } from 'node:sqlite';
import { AuditError } from '../error.ts';
import { CALL_COLUMNS } from '../store/formats.ts';
import { createCallReader } from './read.ts';
import { toRow } from './row.ts';

/** Whether the row of `records` is the first verdict of a call. */
export const IS_CALL = `kind = 'verdict' AND NOT EXISTS (
  SELECT 1 FROM records AS earlier INDEXED BY tickets
  WHERE earlier.ticket = records.ticket AND earlier.kind = 'verdict' AND earlier.sequence < records.sequence
)`;

/**
 * The searchable summary of each call. It holds every call from its oldest row on. Calls before that are unfiled: an
 * upgraded store starts with an empty table, and fills it newest first.
 */
export class CallTable {
  readonly #database: DatabaseSync;
  readonly #readCall: ReturnType<typeof createCallReader>;
  readonly #put: StatementSync;
  readonly #findFirstVerdict: StatementSync;
  readonly #findOldest: StatementSync;

  /** `name` is the table that rows are put in. */
  constructor(database: DatabaseSync, name = 'calls') {
    this.#database = database;
    this.#readCall = createCallReader(database);
    this.#put = database.prepare(`INSERT OR REPLACE INTO ${name} VALUES (${CALL_COLUMNS.map(() => '?')})`);
    this.#findOldest = database.prepare('SELECT min(sequence) AS sequence FROM calls');
    this.#findFirstVerdict = database.prepare(`SELECT coalesce((
        SELECT min(sequence) FROM records INDEXED BY tickets WHERE ticket = given.ticket AND kind = 'verdict'
      ), sequence) AS sequence FROM records AS given WHERE sequence = ? AND kind = 'verdict'`);
  }

  get oldest(): number {
    return (this.#findOldest.get()?.sequence as number | null) ?? Number.MAX_SAFE_INTEGER;
  }

  /** Writes the row of the call whose first verdict this is. */
  file(sequence: number): void {
    this.#put.run(...this.derive(sequence));
  }

  /** Brings the row of the call that this verdict belongs to up to date, unless the call is still unfiled. */
  refile(verdict: number): void {
    const first = this.#findFirstVerdict.get(verdict)?.sequence as number | undefined;
    if (first !== undefined && first >= this.oldest) {
      this.file(first);
    }
  }

  /** The newest unfiled calls that are older than `before`. */
  listUnfiled(limit: number, before = Infinity): number[] {
    return this.#database
      .prepare(`SELECT sequence FROM records WHERE sequence < ? AND ${IS_CALL} ORDER BY sequence DESC LIMIT ?`)
      .all(Math.min(before, this.oldest), limit)
      .map((row) => row.sequence as number);
  }

  derive(sequence: number): Array<string | number | null> {
    try {
      return toRow(this.#readCall(sequence));
    } catch (error) {
      if (!(error instanceof AuditError)) {
        throw error;
      }

      // One damaged record must stop neither new records nor the filing of older calls. `list` and `verify` name it.
      return CALL_COLUMNS.map((_, index) => (index === 0 ? sequence : null));
    }
  }
}
