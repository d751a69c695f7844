import * as v from 'valibot';
import { isTrustedUrl } from '../../settings/url.ts';
import { quote } from '../quote.ts';

export type ApprovalRequest = { id: string; link: string; pollingUrl: string; timeoutSeconds?: number };

export type CheckReply =
  | { decision: 'ALLOW' }
  | { decision: 'DENY'; reason: string }
  | { decision: 'failed'; reason: string }
  | { decision: 'ESCALATE'; reason: string; request: ApprovalRequest };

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
    return { decision: 'failed', reason: 'expected ALLOW, ESCALATE or DENY, but the reply held none of them' };
  }

  const { ExecutionDecision: decision, RiskLevel: level, Reason, ApprovalRequirements } = reply.output;
  const grounds = quote([level && `${level} risk`, Reason].filter(Boolean).join(': ')) ?? 'no reason was given';
  const reason = `Alibaba Cloud ${decision === 'DENY' ? 'denies it' : 'wants approval'}: ${grounds.replace(/[^.?!。…]$/, '$&.')}`;
  if (decision !== 'ESCALATE') {
    return decision === 'ALLOW' ? { decision } : { decision, reason };
  }

  // The service has said that its own approval is needed, so falling back to local policy would go around it.
  const requirements = v.safeParse(requirementsSchema, ApprovalRequirements);
  if (!requirements.success) {
    const field = v.getDotPath(requirements.issues[0]) ?? 'ApprovalRequirements';
    return {
      decision: 'DENY',
      reason: `Alibaba Cloud wants approval, but its ${field} is missing or is not an https address.`,
    };
  }

  const {
    AuthReqId: id,
    ConfirmUrl: link,
    PollingUrl: pollingUrl,
    ApprovalTimeout: timeoutSeconds,
  } = requirements.output;
  return { decision, reason, request: { id, link, pollingUrl, timeoutSeconds } };
}
