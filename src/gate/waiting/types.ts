import type { Answer, Ending, GroupNeed } from '../../approval/types.ts';
import type { CallInfo } from '../../audit/types.ts';
import type { Verdict } from '../../model/operation.ts';
import type { Card } from '../../prompt/card.ts';
import type { Audience } from '../../prompt/messages.ts';
import type { About } from '../../prompt/summary.ts';
import type { Grant } from './grants.ts';

/** What a host that lives on adds to a call, so that it can be held. */
export type Hold = {
  /** Looked up only when somebody must be asked. */
  conversation(): Conversation;
  /** How much longer the host will wait for the gate. */
  holdMs(): number;
  signal?: AbortSignal;
};

/** The ways to reach the people and the agent behind one call. */
export type Conversation = {
  /** Where the requester reads. There is none in a run that no person started, such as a scheduled job. */
  chat?: RequesterChat;
  /** A group's own chat. */
  reach(address: NonNullable<GroupNeed['chat']>): Chat;
  /** When the person last wrote, or else when the run began. */
  writtenAt: number;
  /** Leaves text for the agent's next turn. */
  remind(text: string): void;
};

export type Chat = Audience & {
  /** As a person would know it: the channel and the address there. */
  name: string;
  /** Sends text straight to the people there, out of the model's sight. */
  tell(text: string): Promise<void>;
};

/** The chat in which the work was asked for. */
export type RequesterChat = Chat & {
  /** It shows no card, so people answer by typing. */
  isTyped: boolean;
  /** It takes one message at a time and this run has its turn, so a typed answer would wait behind a held call. */
  isInTheWay: boolean;
  /** Whether the requester's own answer would count. */
  mayRequesterApprove(): Promise<boolean>;
  /** Keeps the host's own approval up until `signal` aborts. Resolves with the line that answers it, if it went up. */
  showCard(card: ShownCard, signal: AbortSignal): Promise<string | undefined>;
  /** Starts an agent turn once the current one is over, if `isNeeded` still holds then. */
  wake(text: string, isNeeded: () => boolean): Promise<void>;
};

export type ShownCard = {
  card: Card;
  call: CallInfo;
  offersAlways: boolean;
  expiresAt: number;
  /** Takes an answer to the card. Returns what to tell whoever gave it, if it does not count. */
  answer(answer: Answer): string | undefined;
  /** The card could not be put up, or is gone for good. */
  lose(ending: Ending): void;
};

/** What a request is about. */
export type Subject = {
  call: CallInfo;
  verdict: Verdict;
  about: About;
  fingerprint: string;
  grant?: Grant;
  conversation: Conversation;
};
