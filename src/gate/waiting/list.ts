import { countMissing } from '../../approval/count.ts';
import type { Need, Request, WaitingRequest } from '../../approval/types.ts';
import { approveLine } from '../../prompt/messages.ts';
import { because } from '../reasons.ts';
import { findChat } from './ask.ts';
import type { Subject } from './types.ts';

/** A pending request as plain data, with how to answer it. */
export function describeWaiting(request: Request<Subject>): WaitingRequest {
  const { id, code, requester, openedAt, expiresAt, approvers, subject } = request;
  const { agentId, sessionKey } = subject.call;
  return {
    ticketId: id,
    code,
    agentId,
    sessionKey,
    requester,
    verdict: subject.verdict,
    waitingFor: request.waitingFor.map((need) => describeNeed(need, request)),
    approvers: [...approvers],
    openedAt,
    expiresAt,
  };
}

function describeNeed(need: Need, request: Request<Subject>): WaitingRequest['waitingFor'][number] {
  const { call, conversation } = request.subject;
  const line = approveLine(request.code);
  switch (need.kind) {
    case 'person': {
      return { via: call.host ?? '', how: because(conversation.chat?.isTyped ? 'askPerson' : 'askCard', { line }) };
    }

    case 'group': {
      const chat = findChat(need, request.needs, conversation)!.name;
      const count = countMissing(request, need);
      return { via: need.name, how: because('askGroup', { count, group: need.name, line, chat }) };
    }

    case 'adviser': {
      const { adviser, title, link, reason } = need.advice;
      return { via: adviser, how: link ? because('askLink', { adviser: because('either', title) }) : reason, link };
    }
  }
}
