import type { Effect } from '../../model/risk.ts';
import type { ApprovalEvent, CallInfo, Filters, ResultEvent, VerdictEvent } from '../types.ts';

/** What the log signs: the group that this plugin adds to a record's claims. Its field names never change. */
export type AuditRecord = RecordBody & Position;

export type RecordBody = VerdictBody | ApprovalBody | ResultBody | CheckpointBody | ManifestBody;

/** A record's place in the chain. */
export type ChainLink = { sequence: number; hash: string };

export type Position = {
  /** The first release wrote none, and gave some fields another meaning: see `first-release.ts`. */
  version?: 2;
  sequence: number;
  /** The hash of the record before, or `null` in the first. */
  previous: string | null;
  /** ISO 8601, in UTC. */
  time: string;
  /** The number of the verdict that this result ends, or that opened this request. */
  parent?: number;
  /** Present when text or operations were left out to fit the record. */
  shortened?: { operationsLeftOut: number };
};

export type VerdictBody = CallInfo & Omit<VerdictEvent, 'input'> & { effects: Effect[]; inputDigest: string };
export type ApprovalBody = CallInfo & ApprovalEvent;
export type ResultBody = CallInfo &
  Omit<ResultEvent, 'output' | 'parent'> & { outputDigest: string; cloudRequestIds?: string[] };

/** Retention removed every record up to and including `removed`. */
export type CheckpointBody = { kind: 'checkpoint'; removed: ChainLink & { time: string }; retentionDays: number };

/** The last line of a bundle. Its `previous` is the store's newest record, which makes it a signed head. */
export type ManifestBody = {
  kind: 'manifest';
  /** The bundle's format, which is not the store's. */
  format: number;
  /** The number of the store's oldest record. */
  first: number;
  count: number;
  /** SHA-256 of the lines before it. */
  digest: string;
  partial: boolean;
  filters?: Filters;
};

/** The approval request that a record belongs to. */
export function findRequestId(body: RecordBody): string | undefined {
  return ('ticketId' in body && body.ticketId) || undefined;
}
