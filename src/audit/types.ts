import type { Person, Variables } from '../model/action.ts';
import type { Verdict } from '../model/operation.ts';
import type { Reason } from '../model/reason.ts';
import type { Decision, Effect } from '../model/risk.ts';
import type { outcomes, runStates } from './calls/outcome.ts';
import type { Position, ResultBody, VerdictBody } from './record/types.ts';

/** What the gate tells the audit log. */
export type AuditEvent = CallInfo & (VerdictEvent | ApprovalEvent | ResultEvent);

/** Which tool call a record is about, and whose it is. */
export type CallInfo = {
  toolCallId: string;
  toolName: string;
  /** The agent host's name. */
  host?: string;
  agentId?: string;
  sessionKey?: string;
  /** Who asked the agent for the work, where the host vouches for that. */
  requester?: Person;
};

export type VerdictEvent = {
  kind: 'verdict';
  /** The final verdict, after the advisers. */
  verdict: Verdict;
  /** The verdict was only written down: the call ran whatever it says. */
  observed?: boolean;
  advice: Array<{ adviser: string; answer: string; reason?: string; why?: Reason }>;
  /**
   * The approval request that this call opened, waits on or was admitted by. An `ask` without one is the host's.
   * The stored formats call a request a ticket.
   */
  ticketId?: string;
  /** The raw parameters. Only a keyed digest of them is kept. */
  input: unknown;
};

export type ApprovalEvent = {
  kind: 'approval';
  ticketId: string;
  outcome: 'approved' | 'rejected' | 'expired' | 'cancelled' | 'bad-token' | 'failed' | 'restarted';
  /** Everybody who answered, in order. */
  approvers: Answerer[];
  /** Why it ended without approval, in English. */
  reason?: string;
  /** The same as a code. */
  why?: Reason;
};

export type Answerer = {
  /** What the answer came through: a host, an adviser, or a group of approvers. */
  via: string;
  /** Only ever a person whom the host or adviser vouches for. */
  person?: string;
  /** In place of `person`: the client that answered under a sign-in that several people can share. */
  sharedSignIn?: string;
  /** This is the answer that refused the request. */
  refused?: boolean;
};

/** A call may have a second result, after one that says `running`. */
export type ResultEvent = {
  kind: 'result';
  /** `completed`, `failed`, `running` (in the background), or `skipped` or `blocked` when it never ran. */
  status: string;
  exitCode?: number;
  /** How long it ran, without any wait for approval. */
  durationMs?: number;
  /** The raw result. Only a keyed digest of it is kept, and the request ids that a cloud printed in it. */
  output: unknown;
  /** The number that `append` gave for the call's verdict. Without it, the session's newest call of that id is meant. */
  parent?: number;
};

export type AuditLog = {
  /**
   * Signs and stores the event and gives its number, or throws an error that says why not. With `durable`, it is on
   * disk on return. A result that belongs to no recorded call is dropped, and has no number.
   */
  append(event: AuditEvent, options: { durable: boolean }): number | undefined;
  close(): void;
};

export type StoreOptions = {
  /** The folder of the store, its default key and the public keys. */
  directory: string;
  /** `file:PATH` or `env:NAME`. Without it, a key is made on first use. */
  key?: string;
  retentionDays?: number;
  env: Variables;
  /** Hears of trouble that does not stop a record from being written. */
  warn?: (message: string) => void;
};

/** What became of a call at the gate. */
export type Outcome = (typeof outcomes)[number];

/** What became of a call that was let through, as far as its host has said. */
export type RunState = (typeof runStates)[number];

export type Filters = {
  /** Words that must all be found among the call's targets, operations, scopes, people and request ids. */
  search?: string;
  /** `denied` is by a person or by policy. */
  outcome?: Outcome | RunState | 'denied';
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

/** One tool call with all that was recorded of it. A call that was parked and then repeated is still one. */
export type RecordedCall = Omit<VerdictBody & Position, 'kind' | 'version' | 'previous' | 'parent'> & {
  outcome: Outcome;
  run?: RunState;
  /** What became of its request, oldest first. */
  approvals: Array<Omit<ApprovalEvent, 'kind' | 'ticketId'> & Pick<Position, 'sequence' | 'time'>>;
  result?: Omit<ResultBody, 'kind' | keyof CallInfo> & Pick<Position, 'sequence' | 'time'>;
  /** The numbers of all its records. */
  records: number[];
};

/** A request that no record has closed. */
export type OpenRequest = CallInfo & { ticketId: string; time: string; verdict: Verdict };
