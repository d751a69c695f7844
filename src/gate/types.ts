import type { Response } from '../approval/types.ts';
import type { Call } from '../audit/types.ts';
import type { Classification } from '../classify/types.ts';
import type { Verdict } from '../model/operation.ts';
import type { Card } from '../prompt/card.ts';
import type { Audience } from '../prompt/messages.ts';

/** A tool call, as a host hands it to the gate. */
export type ToolCall = Call & {
  runId?: string;
  parameters: Record<string, unknown>;
  classification: Classification;
  /** Reads the call afresh, to see whether its scripts or profile changed during a wait. */
  reclassify(): Classification;
  /** The tool itself changes nothing, whatever its parameters. */
  isReadOnly: boolean;
  /** Looked up only when somebody must be asked. */
  conversation(): Conversation;
  /** How much longer the host will wait for the gate. */
  holdMs(): number;
  signal?: AbortSignal;
};

/** The ways to reach the person and the agent of one chat session. */
export type Conversation = Audience & {
  /** Somebody is there to read a prompt. */
  isAttended: boolean;
  /** Sends text straight to the person, out of the model's sight. */
  tell(text: string): Promise<void>;
  /** Starts an agent turn once the current one is over, if `isNeeded` still holds then. */
  wake(text: string, isNeeded: () => boolean): Promise<void>;
  /** Leaves text for the agent's next turn. */
  remind(text: string): void;
  /** Raises the host's own approval, and waits for it until `signal` aborts. */
  ask(question: HostQuestion, signal: AbortSignal): Promise<Response & { isAlways?: boolean }>;
};

export type HostQuestion = {
  card: Card;
  call: Call;
  offersAlways: boolean;
  timeoutMs: number;
  /** The prompt for a chat that shows no card. */
  toText(approvalId: string, secondsLeft: number): string;
};

/** What a ticket is about. */
export type Subject = {
  call: Call;
  verdict: Verdict;
  /** The redacted command, or the parameters of a tool that runs none. */
  command: string;
  fingerprint: string;
  conversation: Conversation;
};

export type Warn = (message: string) => void;
