import type { Opinion } from '../../advisers/types.ts';
import type { Requests } from '../../approval/requests.ts';
import type { AdviserNeed, Answer, GroupNeed, Need, Objection, Request } from '../../approval/types.ts';
import { say } from '../../model/reason.ts';
import { toCard } from '../../prompt/card.ts';
import { describeGrant, groupMessage, linkMessage, personMessage, toldGroupMessage } from '../../prompt/messages.ts';
import { because } from '../reasons.ts';
import type { Warn } from '../types.ts';
import type { Chat, Conversation, ShownCard, Subject } from './types.ts';

type Asking = {
  request: Request<Subject>;
  signal: AbortSignal;
  requests: Requests<Subject>;
  answer(answer: Answer): Objection | undefined;
  warn: Warn;
};

/** Puts the question for one need to whoever can meet it. */
export async function ask(need: Need, asking: Asking): Promise<void> {
  switch (need.kind) {
    case 'person':
      return askPerson(asking);
    case 'group':
      return askGroup(need, asking);
    case 'adviser':
      return askAdviser(need, asking);
  }
}

/** Where a need's question goes. A scheduled job has no chat, so its link goes to the group that must approve it too. */
export function findChat(need: Need, needs: readonly Need[], conversation: Conversation): Chat | undefined {
  const reachGroup = (group?: GroupNeed): Chat | undefined => group?.chat && conversation.reach(group.chat);
  switch (need.kind) {
    case 'person':
      return conversation.chat;
    case 'group':
      return reachGroup(need) ?? conversation.chat;
    case 'adviser':
      return conversation.chat ?? reachGroup(needs.filter((other) => other.kind === 'group').find(({ chat }) => chat));
  }
}

async function askPerson({ request, signal, requests, answer, warn }: Asking): Promise<void> {
  const { call, about, grant, conversation } = request.subject;
  const { chat } = conversation;
  if (!chat) {
    // An adviser that was asking on a phone has handed over.
    requests.end(request, { outcome: 'failed', reason: because('unattended') });
    return;
  }

  const { length: count } = request.needs;
  const notes = [
    ...(grant ? [describeGrant(grant.operation, chat.words)] : []),
    ...(count > 1 ? [chat.words.oneOfSeveral(count, count)] : []),
  ];
  const shown: ShownCard = {
    card: toCard(about, chat.words, notes),
    call,
    offersAlways: grant !== undefined,
    expiresAt: request.expiresAt,
    answer(given) {
      const objection = answer(given);
      return objection && objection !== 'closed' ? chat.words.objections[objection](request.code) : undefined;
    },
    // Where people can type their answer, the card is only a second way to give it.
    lose: (ending) =>
      chat.isTyped ? warn(`An approval has no card. ${say(ending.reason)}`) : requests.end(request, ending),
  };
  const hostLine = await chat.showCard(shown, signal);
  if (chat.isTyped && !signal.aborted) {
    const mayApprove = await chat.mayRequesterApprove();
    await chat.tell(personMessage(about, request, { grant: grant?.operation, hostLine, mayApprove }, chat));
  }
}

async function askGroup(group: GroupNeed, { request, warn }: Asking): Promise<void> {
  const { call, about, conversation } = request.subject;
  const chat = findChat(group, request.needs, conversation)!;
  await chat.tell(groupMessage(about, request, { group, call, from: conversation.chat?.name }, chat));
  if (conversation.chat && conversation.chat.name !== chat.name) {
    await conversation.chat
      .tell(toldGroupMessage(about, request, { group, where: chat.name }, conversation.chat))
      .catch((error: Error) => warn(`The requester could not be told who was asked: ${error.message}`));
  }
}

async function askAdviser(need: AdviserNeed, asking: Asking): Promise<void> {
  const { request, signal } = asking;
  const { about, conversation } = request.subject;
  const { advice } = need;
  void advice.wait(signal).then((opinion) => signal.aborted || hearAdviser(need, opinion, asking));
  if (advice.link) {
    // The link speaks only for what its service was sent.
    const covered = { ...about, rulings: advice.settles ?? about.rulings, advice: [advice] };
    const chat = findChat(need, request.needs, conversation)!;
    await chat.tell(linkMessage(covered, request, { need, link: advice.link }, chat));
  }
}

// Only a yes approves. A wait that failed leaves the question open, even for a read.
function hearAdviser(need: AdviserNeed, opinion: Opinion, { request, requests }: Asking): void {
  const { about } = request.subject;
  const { adviser, title } = need.advice;
  about.advice = about.advice.map((item) => (item === need.advice ? { ...opinion, adviser, title } : item));
  if (opinion.answer === 'allow') {
    requests.meet(request, [need], { via: adviser, person: opinion.person });
  } else if (opinion.answer === 'deny') {
    const { outcome = 'rejected', reason } = opinion;
    if (outcome === 'rejected') {
      request.approvers.push({ via: adviser, refused: true });
    }

    requests.end(request, { outcome, reason });
  } else if (opinion.answer === 'ask' || opinion.fallback === 'ask') {
    requests.handOver(request, need);
  } else {
    requests.end(request, { outcome: 'failed', reason: opinion.reason });
  }
}
