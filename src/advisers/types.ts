import type { Variables } from '../model/action.ts';
import type { Reason, Wording } from '../model/reason.ts';
import type { Ruling } from '../policy/types.ts';
import type { Installation } from '../settings/paths.ts';
import type { Settings } from '../settings/schema.ts';

/** All that the rest of the product knows of an adviser. It stays light: its client loads when it is first needed. */
export type Listing = {
  name: string;
  title: Wording;
  /** What `doctor` suggests when the probe fails. */
  fix: Reason;
  isOn(settings: Settings): boolean;
  /** Local policy decides alone when it cannot be reached, so `doctor` only warns. */
  isOptional?(settings: Settings): boolean;
  /** Whether it has anything to say of this call. */
  wants(settings: Settings, call: Outline): boolean;
  /** The credentials that the agent's shell must not see. */
  listSecrets?(settings: Settings, env: Variables): unknown[];
  /** Resolves with a link that makes a phone this person's approver, or rejects with a `Fault`. */
  pair?(settings: Settings, env: Variables, person: Pick<Question, 'sessionKey' | 'requester'>): Promise<string>;
  load(settings: Settings, context: AdviserContext): Promise<Client>;
};

export type AdviserContext = Installation & { memory: Memory };

/** Keeps JSON values for a while. A host that starts a process for each call keeps them in files. No key is secret. */
export type Memory = { get(key: string): unknown; set(key: string, value: unknown, lifetimeMs: number): void };

export type Client = {
  /** One opinion for each request made, so none when there was nothing to ask. It never rejects. */
  consult(question: Question, signal: AbortSignal): Promise<Array<(Opinion | Pending) & Settling>>;
  /** Looks once at a wait that another process began. Resolves with nothing while the person has not answered. */
  poll?(handle: unknown, question: Question): Promise<Opinion | undefined>;
  /** Hears how a call that it was consulted on ended. It returns at once and never throws. */
  report?(result: CallResult): void;
  /** Tries a harmless request, for `doctor`. Resolves with what was found, or rejects with a `Fault`. */
  probe(): Promise<Reason>;
};

/** A remote opinion on tool calls, which the settings have switched on. */
export type Adviser = Pick<Listing, 'name' | 'title' | 'fix' | 'pair'> &
  Required<Omit<Client, 'consult'>> & {
    isOptional: boolean;
    wants(call: Outline): boolean;
    consult(question: Question, signal: AbortSignal): Promise<Advice[]>;
  };

export type Question = {
  toolName: string;
  /** The tool's parameters, redacted. */
  readonly parameters: Record<string, unknown>;
  rulings: readonly Ruling[];
  host?: string;
  agentId?: string;
  sessionKey?: string;
  /** Who asked for the work, as `CHANNEL:SENDER_ID`. */
  requester?: string;
  runId?: string;
  toolCallId?: string;
};

/** As much of a question as it takes to tell whether an adviser wants it. */
export type Outline = Pick<Question, 'toolName' | 'host' | 'rulings'>;

export type CallResult = Pick<Question, 'sessionKey' | 'toolCallId'> & {
  status: string;
  exitCode?: number;
  durationMs?: number;
};

export type Advice = (Opinion | Pending) & Settling & { adviser: string; title: Wording };

type Settling = {
  /** The rulings that this answers in local policy's place. An adviser that leaves it out can only tighten. */
  settles?: readonly Ruling[];
};

export type Opinion =
  | { answer: 'allow'; reason?: Reason; /** Who agreed, when a person did. */ person?: string }
  /** A person must approve in the host. */
  | { answer: 'ask'; reason: Reason }
  | { answer: 'deny'; reason: Reason; /** How a wait ended, when it was one. */ outcome?: Refusal }
  /** No usable reply came. The fallback says who decides now: local policy, a person unless all is reads, or nobody. */
  | { answer: 'failed'; reason: Reason; fallback: 'local' | 'ask' | 'deny' };

type Refusal = 'rejected' | 'expired' | 'cancelled' | 'bad-token';

/** A person is being asked somewhere else. */
export type Pending = {
  answer: 'pending';
  reason: Reason;
  /** Where the person answers, when the gate must pass that on. */
  link?: string;
  /** The adviser's own limit on the wait. */
  timeoutSeconds?: number;
  /** JSON without credentials, with which another process can `poll` this wait. */
  handle?: unknown;
  /** Waits for the person until `signal` aborts. It is called at most once and never rejects. */
  wait(signal: AbortSignal): Promise<Opinion>;
};
