import type { Verdict } from '../policy/types.ts';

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
