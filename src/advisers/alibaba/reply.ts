import * as v from 'valibot';
import type { Reason } from '../../model/reason.ts';
import { isTrustedUrl } from '../../settings/url.ts';
import { excerpt } from '../excerpt.ts';
import { because } from './reasons.ts';

export type CheckReply =
  | { decision: 'ALLOW' }
  | { decision: 'DENY'; reason: Reason }
  | { decision: 'failed'; reason: Reason }
  | { decision: 'ESCALATE'; reason: Reason; id: string; link: string; pollingUrl: string; timeoutSeconds?: number };

const words = v.fallback(v.string(), '');

const replySchema = v.object({
  ExecutionDecision: v.pipe(v.string(), v.toUpperCase(), v.picklist(['ALLOW', 'DENY', 'ESCALATE'])),
  RiskLevel: words,
  Reason: words,
  ApprovalRequirements: v.optional(v.unknown()),
});

const address = v.pipe(
  v.string(),
  v.maxLength(2048),
  v.check(isTrustedUrl),
  v.transform((text) => new URL(text).href),
);

const requirementsSchema = v.object({
  AuthReqId: v.pipe(v.string(), v.nonEmpty()),
  ConfirmUrl: address,
  PollingUrl: address,
  ApprovalTimeout: v.fallback(
    v.optional(v.pipe(v.unknown(), v.transform(Number), v.number(), v.gtValue(0))),
    undefined,
  ),
});

export function readCheckReply(body: unknown): CheckReply {
  const reply = v.safeParse(replySchema, body);
  if (!reply.success) {
    return { decision: 'failed', reason: because('noDecision') };
  }

  const { ExecutionDecision: decision, ApprovalRequirements } = reply.output;
  if (decision === 'ALLOW') {
    return { decision };
  }

  const grounds = readGrounds(reply.output);
  if (decision === 'DENY') {
    return { decision, reason: because('denies', { grounds }) };
  }

  // The service has said that its own approval is needed, so falling back to local policy would go around it.
  const requirements = v.safeParse(requirementsSchema, ApprovalRequirements);
  if (!requirements.success) {
    const field = v.getDotPath(requirements.issues[0]) ?? 'ApprovalRequirements';
    return { decision: 'DENY', reason: because('badLink', { field }) };
  }

  const { AuthReqId: id, ConfirmUrl: link, PollingUrl: pollingUrl, ApprovalTimeout } = requirements.output;
  return { decision, reason: because('escalates', { grounds }), id, link, pollingUrl, timeoutSeconds: ApprovalTimeout };
}

function readGrounds(reply: v.InferOutput<typeof replySchema>): Reason | string {
  const level = excerpt(reply.RiskLevel);
  const grounds = excerpt(reply.Reason)?.replace(/[^.?!。…]$/, '$&.') ?? because('noGrounds');
  return level ? because('risk', { level, grounds }) : grounds;
}
