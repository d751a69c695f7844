import type { Advice, Pending } from '../../advisers/types.ts';
import { because as approval } from '../../approval/reasons.ts';
import type { Requests } from '../../approval/requests.ts';
import type { Answer, Ending, GroupNeed, Need, Objection, Request } from '../../approval/types.ts';
import { say } from '../../model/reason.ts';
import { toCard } from '../../prompt/card.ts';
import { describeGrant, groupMessage, linkMessage, personMessage, toldGroupMessage } from '../../prompt/messages.ts';
import { because } from '../reasons.ts';
import type { Warn } from '../types.ts';
import type { Chat, Conversation, Subject } from './types.ts';

type Asking = {
  request: Request<Subject>;
  signal: AbortSignal;
  requests: Requests<Subject>;
  answer(answer: Answer & { isAlways: boolean }): Objection | undefined;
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
      return followAdviser(need, need.advice, asking);
  }
}

/** Where a need's question goes. A scheduled job has no chat, so its link goes to the group that must approve it too. */
export function findChat(need: Need, needs: readonly Need[], conversation: Conversation): Chat | undefined {
  const address = (need.kind === 'group' ? need : needs.find((other): other is GroupNeed => 'chat' in other))?.chat;
  const own = need.kind === 'group' && address ? undefined : conversation.chat;
  return own ?? (address && need.kind !== 'person' ? conversation.reach(address) : undefined);
}

async function askPerson({ request, signal, requests, answer, warn }: Asking): Promise<void> {
  const { call, about, grant, conversation } = request.subject;
  const { chat } = conversation;
  if (!chat) {
    // An adviser that was asking on a phone has handed over.
    requests.end(request, { outcome: 'failed', reason: because('unattended') });
    return;
  }

  // Where people can type their answer, the card is only a second way to give it.
  const lose = (ending: Ending): void =>
    chat.isTyped ? warn(`An approval has no card. ${say(ending.reason)}`) : requests.end(request, ending);
  const notes = [
    ...(grant ? [describeGrant(grant.operation, chat.words)] : []),
    ...(request.needs.length > 1 ? [chat.words.oneOfSeveral(request.needs.length, request.needs.length)] : []),
  ];
  const hostLine = await conversation
    .showCard(
      {
        card: toCard(about, chat.words, notes),
        call,
        offersAlways: grant !== undefined,
        expiresAt: request.expiresAt,
        answer(given) {
          const objection = answer(given);
          return objection && objection !== 'closed' ? chat.words.objections[objection](request.code) : undefined;
        },
        lose,
      },
      signal,
    )
    .catch((error: Error) => lose({ outcome: 'failed', reason: approval('unasked', { cause: error.message }) }));
  if (chat.isTyped && !signal.aborted) {
    const mayApprove = await conversation.mayRequesterApprove();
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

async function followAdviser(need: Need, pending: Advice & Pending, { request, signal, requests }: Asking) {
  const { about, conversation } = request.subject;
  const { adviser, title, link, settles } = pending;
  void pending.wait(signal).then((opinion) => {
    if (signal.aborted) {
      return;
    }

    // Only a yes approves. A wait that failed leaves the question open, even for a read.
    about.advice = about.advice.map((item) => (item === pending ? { ...opinion, adviser, title } : item));
    if (opinion.answer === 'allow') {
      requests.meet(request, [need], { via: adviser, person: opinion.person });
    } else if (opinion.answer === 'deny') {
      const { outcome = 'rejected', reason } = opinion;
      request.approvers.push(...(outcome === 'rejected' ? [{ via: adviser, refused: true }] : []));
      requests.end(request, { outcome, reason });
    } else if (opinion.answer === 'ask' || opinion.fallback === 'ask') {
      requests.handOver(request, need);
    } else {
      requests.end(request, { outcome: 'failed', reason: opinion.reason });
    }
  });

  if (link) {
    // The link speaks only for what its service was sent.
    const chat = findChat(need, request.needs, conversation)!;
    const covered = { ...about, rulings: settles ?? about.rulings, advice: [pending] };
    await chat.tell(linkMessage(covered, request, { need, link }, chat));
  }
}
