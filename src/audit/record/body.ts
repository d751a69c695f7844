import { createHmac, type KeyObject } from 'node:crypto';
import { inspect } from 'node:util';
import type { ApprovalBody, AuditEvent, ResultBody, VerdictBody } from '../types.ts';
import { fitIdentifier } from './fit.ts';

/** What is kept of an event. Fields are copied by name, so that nothing unredacted is stored by accident. */
export function createBody(event: AuditEvent, digestKey: KeyObject): VerdictBody | ApprovalBody | ResultBody {
  const toolCallId = fitIdentifier(event.toolCallId);
  const toolName = fitIdentifier(event.toolName);
  const agentId = event.agentId && fitIdentifier(event.agentId);
  const sessionKey = event.sessionKey && fitIdentifier(event.sessionKey);

  if (event.kind === 'result') {
    const { kind, status, exitCode, durationMs } = event;
    const outputDigest = digest(event.output, digestKey);
    return { kind, toolCallId, toolName, agentId, sessionKey, status, exitCode, durationMs, outputDigest };
  }

  if (event.kind === 'approval') {
    const { kind, outcome, reason } = event;
    const ticketId = fitIdentifier(event.ticketId);
    const approvers = event.approvers.map(({ via, person }) => ({ via, person }));
    return { kind, toolCallId, toolName, agentId, sessionKey, ticketId, outcome, approvers, reason };
  }

  const { decision, reason, command, operations } = event.verdict;
  return {
    kind: event.kind,
    toolCallId,
    toolName,
    agentId,
    sessionKey,
    ticketId: event.ticketId && fitIdentifier(event.ticketId),
    verdict: { decision, reason, command, operations },
    effects: [...new Set(operations.map((operation) => operation.effect))],
    advice: event.advice.map((advice) => ({ adviser: advice.adviser, answer: advice.answer, reason: advice.reason })),
    inputDigest: digest(event.input, digestKey),
  };
}

// A plain hash would let anyone with a record test guesses at a short password.
function digest(value: unknown, key: KeyObject): string {
  return `hmac-sha256:${createHmac('sha256', key).update(serialise(value)).digest('base64url')}`;
}

function serialise(value: unknown): string {
  try {
    return JSON.stringify(value ?? null) ?? '';
  } catch {
    // A tool may return a cycle or a BigInt, which is no reason to lose its record.
    return inspect(value, { depth: 16, maxArrayLength: null, maxStringLength: null });
  }
}
