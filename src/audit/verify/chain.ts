import type { TrustedKeys } from '../keys/public.ts';
import { decodeEntry, hashRecord } from '../record/jws.ts';
import type { CheckpointBody, Entry, Link, ManifestBody, Position } from '../types.ts';
import { VerificationError } from './error.ts';
import type { Checked } from './signature.ts';

export type VerifyOptions = {
  keys: TrustedKeys;
  /** A record known to have existed. Without one, nobody can tell that the newest records were cut off. */
  head?: Link;
  onProgress?: (done: number, total: number) => void;
};

export type KeyUse = { keyId: string; file: string; count: number; first?: number; last?: number };

export type Report = {
  count: number;
  first?: number;
  last?: Link & { time: string };
  /** Every trusted key, and the records that it signed. */
  keys: KeyUse[];
  /** Why the records do not begin with the first. */
  checkpoint?: CheckpointBody;
  /** It is `unchecked` when retention or a filter left that record out. */
  head?: { sequence: number; status: 'found' | 'unchecked' };
  manifest?: ManifestBody & Position & { keyId: string };
};

/** Follows records in their stored order, and throws at the first that does not belong. */
export class Chain {
  readonly #options: VerifyOptions;
  readonly #allowsGaps: boolean;
  readonly #start: number | undefined;
  readonly #keys: Map<string, KeyUse>;
  #count = 0;
  #first: Entry | undefined;
  #last: Report['last'];
  #checkpoint: CheckpointBody | undefined;
  #isHeadFound = false;

  constructor(options: VerifyOptions, { allowsGaps, start }: { allowsGaps: boolean; start?: number }) {
    this.#start = start;
    this.#options = options;
    this.#allowsGaps = allowsGaps;
    this.#keys = new Map([...options.keys].map(([keyId, { file }]) => [keyId, { keyId, file, count: 0 }]));
  }

  get count(): number {
    return this.#count;
  }

  /** `storedAs` is where the store keeps the record, which names it even when it cannot be read. */
  add(jws: string, checked: Checked, storedAs?: number): Entry {
    const next = (this.#last?.sequence ?? 0) + 1;
    const due = this.#allowsGaps ? undefined : this.#last ? next : (this.#start ?? storedAs);
    if ('fault' in checked) {
      const sequence = due ?? decodeEntry(jws)?.sequence ?? next;
      throw new VerificationError(`Record ${sequence} ${checked.fault}.`, sequence);
    }

    const { entry, keyId } = checked;
    const expected = due ?? Math.max(entry.sequence, next);
    if (entry.sequence !== expected || entry.kind === 'manifest') {
      const found = entry.kind === 'manifest' ? 'a manifest' : `record ${entry.sequence}`;
      throw new VerificationError(`Record ${expected} is missing or out of order: ${found} is in its place.`, expected);
    }

    if (entry.sequence === next && entry.previous !== (this.#last?.hash ?? null)) {
      throw new VerificationError(`Record ${next} follows a different record ${next - 1} from the one here.`, next);
    }

    this.#accept(entry, hashRecord(jws), keyId);
    return entry;
  }

  /** `end` is the newest record that the store held, which a filtered bundle need not include. */
  finish(end: number = this.#last?.sequence ?? 0): Report {
    const { head } = this.#options;
    const checkpoint = this.#allowsGaps ? undefined : this.#explainStart();
    if (head && head.sequence > end) {
      const message = `Record ${end + 1} is missing: the signed head shows that there were ${head.sequence} records.`;
      throw new VerificationError(message, end + 1);
    }

    return {
      count: this.#count,
      first: this.#first?.sequence,
      last: this.#last,
      keys: [...this.#keys.values()],
      checkpoint,
      head: head && { sequence: head.sequence, status: this.#isHeadFound ? 'found' : 'unchecked' },
    };
  }

  #accept(entry: Entry, hash: string, keyId: string): void {
    const { sequence, time } = entry;
    this.#compareWithHead(sequence - 1, entry.previous);
    this.#compareWithHead(sequence, hash);
    this.#count += 1;
    this.#first ??= entry;
    this.#last = { sequence, hash, time };
    if (entry.kind === 'checkpoint') {
      this.#checkpoint = { kind: entry.kind, removed: entry.removed, retentionDays: entry.retentionDays };
    }

    const use = this.#keys.get(keyId) as KeyUse;
    use.count += 1;
    use.first ??= sequence;
    use.last = sequence;
  }

  #compareWithHead(sequence: number, hash: string | null): void {
    const { head } = this.#options;
    if (head?.sequence !== sequence) {
      return;
    }

    if (head.hash !== hash) {
      const message = `Record ${sequence} is not the one in the signed head: it was replaced, or this is another store.`;
      throw new VerificationError(message, sequence);
    }

    this.#isHeadFound = true;
  }

  // Each removal adds a checkpoint, so the latest one must end exactly where the records begin.
  #explainStart(): CheckpointBody | undefined {
    const first = this.#first;
    if (first === undefined || first.sequence === 1) {
      return undefined;
    }

    const removed = this.#checkpoint?.removed;
    if (removed?.hash !== first.previous) {
      const missing = Math.min((removed?.sequence ?? 0) + 1, first.sequence - 1);
      const message = `Record ${missing} is missing or out of order: the records begin at ${first.sequence}, and no signed checkpoint accounts for that.`;
      throw new VerificationError(message, missing);
    }

    return this.#checkpoint;
  }
}
