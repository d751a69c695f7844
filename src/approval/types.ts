import type { Advice, Pending } from '../advisers/types.ts';
import type { Answerer, ApprovalEvent } from '../audit/types.ts';
import type { Person } from '../model/action.ts';
import type { Verdict } from '../model/operation.ts';
import type { Reason } from '../model/reason.ts';
import type { Group } from '../settings/approvers.ts';

/** One approval that a call cannot run without. */
export type Need = PersonNeed | GroupNeed | AdviserNeed;

/** From anybody who may approve in the host. */
type PersonNeed = { kind: 'person' };

/** From whomever an adviser is asking. */
export type AdviserNeed = { kind: 'adviser'; advice: Advice & Pending };

/** `people` are those whose approval counts, so the requester is among them only where the group allows that. */
export type GroupNeed = { kind: 'group'; name: string; people: string[]; approvals: number; chat?: Group['chat'] };

/** A person's yes or no. */
export type Answer = Pick<Answerer, 'via' | 'person' | 'sharedSignIn'> & {
  isYes: boolean;
  /** They would allow the operation for the rest of the chat session too. */
  isAlways?: boolean;
  /** The host lets them approve ordinary requests. A group goes by its own list. */
  mayApprove: boolean;
};

/** Why an answer does not count. */
export type Objection = 'closed' | 'outsider' | 'notInGroup' | 'requester' | 'twice' | 'elsewhere';

/** How a request ended without its call running. */
export type Ending = { outcome: Exclude<ApprovalEvent['outcome'], 'approved'>; reason: Reason };

/** A call's request for approval. Records call its id `ticketId`. */
export type Request<Subject = unknown> = {
  readonly id: string;
  /** Short enough to type on a phone. No two live requests share one. */
  readonly code: string;
  /** Names the exact call. At most one live request has a given key. */
  readonly key: string;
  readonly subject: Subject;
  readonly requester?: Person;
  readonly openedAt: number;
  readonly expiresAt: number;
  state: 'pending' | 'approved' | 'admitted' | 'ended';
  needs: Need[];
  /** The needs that are still unmet. */
  waitingFor: Need[];
  /** Those who have answered, in order. */
  approvers: Answerer[];
  /** The people who have said yes in the host. A name that an adviser reports is not one of them. */
  agreed: string[];
  ending?: Ending;
};

/** A pending request, as the page and the chat command show it. Times are in milliseconds since the epoch. */
export type WaitingRequest = Pick<Request, 'code' | 'requester' | 'openedAt' | 'expiresAt' | 'approvers'> & {
  ticketId: string;
  agentId?: string;
  sessionKey?: string;
  verdict: Verdict;
  /** `how` is a whole sentence on who must answer, and where. */
  waitingFor: Array<{ via: string; how: Reason; link?: string }>;
};
