import type { Advice, Answer, Pending } from '../advisers/types.ts';
import type { Approver, Response } from '../approval/types.ts';
import { needsPerson, type Plan } from './combine.ts';
import { toCard } from '../prompt/card.ts';
import { linkMessage, replyMessage } from '../prompt/messages.ts';
import type { Request } from '../prompt/summary.ts';
import { offeredGrant } from './grants.ts';
import type { Subject } from './types.ts';

type Options = { subject: Subject; isRead: boolean; timeoutMs: number; grant(key: string): void };

/** Everybody whose agreement the plan needs. */
export function createApprovers(plan: Plan, options: Options): Approver[] {
  const { subject, timeoutMs } = options;
  const { call, command, conversation } = subject;
  const deadline = Date.now() + timeoutMs;
  const advice = [...plan.advice];
  const request: Request = { toolName: call.toolName, command, rulings: plan.rulings, advice };
  const host: Approver = {
    via: 'openclaw',
    async wait(signal) {
      if (!conversation.isAttended) {
        return { outcome: 'failed', reason: 'A person must approve it, and nobody can answer in this run.' };
      }

      const key = advice.some((item) => needsPerson(item, options.isRead)) ? undefined : offeredGrant(plan.host ?? []);
      const offersAlways = key !== undefined;
      const response = await conversation.ask(
        {
          card: toCard(request, conversation.words),
          call,
          offersAlways,
          timeoutMs: deadline - Date.now(),
          toText: (id, seconds) => replyMessage(request, { id, offersAlways }, seconds, conversation),
        },
        signal,
      );
      if (response.isAlways && offersAlways) {
        options.grant(key);
      }

      return response;
    },
  };

  const toApprover = (pending: Advice & Pending): Approver => ({
    via: pending.adviser,
    async wait(signal) {
      if (pending.link) {
        // The link speaks only for what its service was sent.
        const rulings = pending.settles ?? plan.rulings;
        await conversation.tell(linkMessage({ ...request, rulings }, pending.link, timeoutMs / 1000, conversation));
      }

      const answer = { ...(await pending.wait(signal)), adviser: pending.adviser };
      advice[advice.indexOf(pending)] = answer;
      return needsPerson(answer, options.isRead) ? { handOver: host } : toResponse(answer);
    },
  });

  return [...plan.pending.map(toApprover), ...(plan.host ? [host] : [])];
}

function toResponse(answer: Answer): Response {
  if (answer.answer === 'deny') {
    return { outcome: answer.outcome ?? 'rejected', reason: answer.reason };
  }

  if (answer.answer === 'failed' && answer.fallback === 'deny') {
    return { outcome: 'failed', reason: answer.reason };
  }

  return { outcome: 'approved', person: answer.answer === 'allow' ? answer.approver : undefined };
}
