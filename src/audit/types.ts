import type { Effect } from '../model/risk.ts';
import type { Decision } from '../model/risk.ts';
import type { Verdict } from '../model/operation.ts';

/** What the gate tells the audit log. Records of one tool call share its `toolCallId`. */
export type AuditEvent = Call & (VerdictEvent | ApprovalEvent | ResultEvent);

export type Call = { toolCallId: string; toolName: string; agentId?: string; sessionKey?: string };

export type VerdictEvent = {
  kind: 'verdict';
  /** The final verdict, after the advisers. */
  verdict: Verdict;
  advice: Array<{ adviser: string; answer: string; reason?: string }>;
  /** The approval request that this call opened, waits on or was admitted by. */
  ticketId?: string;
  /** The raw parameters. Only a keyed digest of them is kept. */
  input: unknown;
};

export type ApprovalEvent = {
  kind: 'approval';
  ticketId: string;
  outcome: 'approved' | 'rejected' | 'expired' | 'cancelled' | 'bad-token' | 'failed' | 'restarted';
  /** Each approver that answered: `openclaw` or an adviser, and the person where that is known. */
  approvers: Array<{ via: string; person?: string }>;
  reason?: string;
};

export type ResultEvent = {
  kind: 'result';
  /** The host's word for it, such as `completed`, `failed`, `running`, `skipped` or `blocked`. */
  status: string;
  exitCode?: number;
  durationMs?: number;
  /** The raw result. Only a keyed digest of it is kept. */
  output: unknown;
};

export type AuditLog = {
  /** Signs and stores the event, or throws an error that says why not. With `durable`, it is on disk on return. */
  append(event: AuditEvent, options: { durable: boolean }): void;
  close(): void;
};

export type StoreOptions = {
  /** The folder of the store, its default key and the public keys. */
  directory: string;
  /** `file:PATH` or `env:NAME`. Without it, a key is made on first use. */
  key?: string;
  retentionDays?: number;
  env: Readonly<Record<string, string | undefined>>;
};

/** A record's place in the chain. */
export type Link = { sequence: number; hash: string };

/** What the log signs: the group that this plugin adds to a record's claims. */
export type Entry = Body & Position;

export type Body = VerdictBody | ApprovalBody | ResultBody | CheckpointBody | ManifestBody;

export type Position = {
  sequence: number;
  /** The hash of the record before, or `null` in the first. */
  previous: string | null;
  /** ISO 8601, in UTC. */
  time: string;
  /** The sequence number of the verdict that this result ends, or that opened this ticket. */
  parent?: number;
  /** Present when text or operations were left out to fit the record. */
  shortened?: { operationsLeftOut: number };
};

export type VerdictBody = Call & Omit<VerdictEvent, 'input'> & { effects: Effect[]; inputDigest: string };
export type ApprovalBody = Call & ApprovalEvent;
export type ResultBody = Call & Omit<ResultEvent, 'output'> & { outputDigest: string };

/** Retention removed every record up to and including `removed`. */
export type CheckpointBody = { kind: 'checkpoint'; removed: Link & { time: string }; retentionDays: number };

/** The last line of a bundle. Its `previous` is the store's newest record, which makes it a signed head. */
export type ManifestBody = {
  kind: 'manifest';
  format: number;
  /** The sequence number of the store's oldest record. */
  first: number;
  count: number;
  /** SHA-256 of the lines before it. */
  digest: string;
  partial: boolean;
  filters?: Filters;
};

export type Filters = {
  /** Milliseconds since 1970, inclusive. */
  since?: number;
  /** Milliseconds since 1970, exclusive. */
  until?: number;
  decision?: Decision;
  /** Any operation of the call has this effect. */
  effect?: Effect;
  /** Part of `cli service action`, in any spelling, with `*` for any text. */
  operation?: string;
  agentId?: string;
  sessionKey?: string;
};

/** One tool call. `parent` is set when it repeats an earlier call on the same ticket. */
export type CallRow = Omit<VerdictBody & Position, 'kind' | 'previous'> & {
  /** What became of its ticket, oldest first. */
  approvals: Array<Pick<ApprovalBody & Position, 'sequence' | 'time' | 'outcome' | 'approvers' | 'reason'>>;
  result?: Pick<ResultBody & Position, 'sequence' | 'time' | 'status' | 'exitCode' | 'durationMs' | 'outputDigest'>;
};

export type OpenTicket = Call & { ticketId: string; time: string; verdict: Verdict };
