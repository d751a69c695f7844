import * as v from 'valibot';
import type { Reason } from '../../model/reason.ts';
import { isTrustedUrl } from '../../settings/url.ts';
import { quote } from '../quote.ts';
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
  const level = quote(reply.output.RiskLevel);
  const stated = quote(reply.output.Reason)?.replace(/[^.?!。…]$/, '$&.') ?? because('noGrounds');
  const grounds = level ? because('risk', { level, grounds: stated }) : stated;
  const reason = because(decision === 'DENY' ? 'denies' : 'escalates', { grounds });
  if (decision !== 'ESCALATE') {
    return decision === 'ALLOW' ? { decision } : { decision, reason };
  }

  // The service has said that its own approval is needed, so falling back to local policy would go around it.
  const requirements = v.safeParse(requirementsSchema, ApprovalRequirements);
  if (!requirements.success) {
    const field = v.getDotPath(requirements.issues[0]) ?? 'ApprovalRequirements';
    return { decision: 'DENY', reason: because('badLink', { field }) };
  }

  const {
    AuthReqId: id,
    ConfirmUrl: link,
    PollingUrl: pollingUrl,
    ApprovalTimeout: timeoutSeconds,
  } = requirements.output;
  return { decision, reason, id, link, pollingUrl, timeoutSeconds };
}
