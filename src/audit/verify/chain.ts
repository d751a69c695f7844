import { VerificationError } from '../error.ts';
import type { TrustedKeys } from '../keys/public.ts';
import { decodeRecord, hashRecord } from '../record/jws.ts';
import type { CheckpointBody, AuditRecord, ChainLink, ManifestBody, Position } from '../record/types.ts';
import type { Checked } from './signature.ts';

export type VerifyOptions = {
  keys: TrustedKeys;
  /** A record known to have existed. Without one, nobody can tell that the newest records were cut off. */
  head?: ChainLink;
  onProgress?: (done: number, total: number) => void;
};

export type KeyUse = { keyId: string; file: string; count: number; first?: number; last?: number };

export type Report = {
  count: number;
  first?: number;
  last?: ChainLink & { time: string };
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
  #first: AuditRecord | undefined;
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
  add(jws: string, checked: Checked, storedAs?: number): AuditRecord {
    const next = (this.#last?.sequence ?? 0) + 1;
    const due = this.#allowsGaps ? undefined : this.#last ? next : (this.#start ?? storedAs);
    if ('fault' in checked) {
      const sequence = due ?? decodeRecord(jws)?.sequence ?? next;
      throw new VerificationError('badRecord', { sequence, fault: checked.fault });
    }

    const { record, keyId } = checked;
    const expected = due ?? Math.max(record.sequence, next);
    if (record.sequence !== expected || record.kind === 'manifest') {
      const name = record.kind === 'manifest' ? 'manifestInPlace' : 'outOfOrder';
      throw new VerificationError(name, { sequence: expected, found: record.sequence });
    }

    if (record.sequence === next && record.previous !== (this.#last?.hash ?? null)) {
      throw new VerificationError('brokenChain', { sequence: next, previous: next - 1 });
    }

    this.#accept(record, hashRecord(jws), keyId);
    return record;
  }

  /** `end` is the newest record that the store held, which a filtered bundle need not include. */
  finish(end: number = this.#last?.sequence ?? 0): Report {
    const { head } = this.#options;
    const checkpoint = this.#allowsGaps ? undefined : this.#explainStart();
    if (head && head.sequence > end) {
      throw new VerificationError('shortOfHead', { sequence: end + 1, count: head.sequence });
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

  #accept(record: AuditRecord, hash: string, keyId: string): void {
    const { sequence, time } = record;
    this.#compareWithHead(sequence - 1, record.previous);
    this.#compareWithHead(sequence, hash);
    this.#count += 1;
    this.#first ??= record;
    this.#last = { sequence, hash, time };
    if (record.kind === 'checkpoint') {
      this.#checkpoint = { kind: record.kind, removed: record.removed, retentionDays: record.retentionDays };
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
      throw new VerificationError('otherHead', { sequence });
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
      throw new VerificationError('unexplainedStart', { sequence: missing, first: first.sequence });
    }

    return this.#checkpoint;
  }
}
