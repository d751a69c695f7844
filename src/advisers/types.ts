import type { Judgement, Ruling } from '../policy/types.ts';

/** A remote opinion on a tool call. */
export type Adviser = {
  name: string;
  /** Whether it also wants calls of this tool that hold no operation. */
  watches(toolName: string): boolean;
  /** One piece of advice for each request made, so none when there was nothing to ask. It never rejects. */
  consult(question: Question, signal: AbortSignal): Promise<Advice[]>;
  /** Hears how a call that it was consulted on ended. It returns at once and never throws. */
  report?(result: CallResult): void;
  /** Tries a harmless request, for `doctor`. Resolves with what was found, or rejects with the cause. */
  probe(): Promise<string>;
};

export type Question = {
  toolName: string;
  /** The tool's parameters, redacted. */
  readonly parameters: Record<string, unknown>;
  judgement: Judgement;
  agentId?: string;
  sessionKey?: string;
  runId?: string;
  toolCallId?: string;
};

export type CallResult = { toolCallId: string; status: string; exitCode?: number; durationMs?: number };

export type Advice = (Answer | Pending) & {
  adviser: string;
  /** The rulings that this advice answers in local policy's place. Only Alibaba's service sets it; others only tighten. */
  settles?: readonly Ruling[];
};

export type Answer =
  | { answer: 'allow'; reason?: string; /** Who agreed, when a person did. */ approver?: string }
  /** A person must approve in OpenClaw. */
  | { answer: 'ask'; reason: string }
  | { answer: 'deny'; reason: string; /** How a wait ended, when it was one. */ outcome?: Refusal }
  /** No usable reply came. The fallback says who decides now: local policy, a person unless all is reads, or nobody. */
  | { answer: 'failed'; reason: string; fallback: 'local' | 'ask' | 'deny' };

export type Refusal = 'rejected' | 'expired' | 'cancelled' | 'bad-token';

/** A person is being asked somewhere else. */
export type Pending = {
  answer: 'pending';
  reason: string;
  /** Where the person answers, when the plugin must pass that on. */
  link?: string;
  /** The adviser's own limit on the wait. */
  timeoutSeconds?: number;
  /** Waits for the person until `signal` aborts. It is called at most once and never rejects. */
  wait(signal: AbortSignal): Promise<Answer>;
};
