import { createHmac, type KeyObject } from 'node:crypto';
import { inspect } from 'node:util';
import type { AuditEvent, CallInfo } from '../types.ts';
import { fitIdentifier } from './fit.ts';
import { findRequestIds } from './request-ids.ts';
import type { ApprovalBody, ResultBody, VerdictBody } from './types.ts';

/** What is kept of an event. Fields are copied by name, so that nothing unredacted is stored by accident. */
export function createBody(event: AuditEvent, digestKey: KeyObject): VerdictBody | ApprovalBody | ResultBody {
  const call = fitCall(event);
  if (event.kind === 'result') {
    const { kind, status, exitCode, durationMs } = event;
    const output = serialise(event.output);
    const cloudRequestIds = findRequestIds(output);
    return { kind, ...call, status, exitCode, durationMs, cloudRequestIds, outputDigest: digest(output, digestKey) };
  }

  if (event.kind === 'approval') {
    const { kind, outcome, reason, why } = event;
    const approvers = event.approvers.map(({ via, person, sharedSignIn, refused }) => ({
      via,
      person,
      sharedSignIn,
      refused,
    }));
    return { kind, ...call, ticketId: fitIdentifier(event.ticketId), outcome, approvers, reason, why };
  }

  const { decision, reason, why, command, operations } = event.verdict;
  return {
    kind: event.kind,
    ...call,
    ticketId: event.ticketId && fitIdentifier(event.ticketId),
    observed: event.observed || undefined,
    verdict: { decision, reason, why, command, operations },
    effects: [...new Set(operations.map((operation) => operation.effect))],
    advice: event.advice.map((advice) => ({
      adviser: advice.adviser,
      answer: advice.answer,
      reason: advice.reason,
      why: advice.why,
    })),
    inputDigest: digest(serialise(event.input), digestKey),
  };
}

function fitCall({ toolCallId, toolName, host, agentId, sessionKey, requester }: CallInfo): CallInfo {
  return {
    toolCallId: fitIdentifier(toolCallId),
    toolName: fitIdentifier(toolName),
    host,
    agentId: agentId && fitIdentifier(agentId),
    sessionKey: sessionKey && fitIdentifier(sessionKey),
    requester,
  };
}

// A plain hash would let anyone with a record test guesses at a short password.
function digest(text: string, key: KeyObject): string {
  return `hmac-sha256:${createHmac('sha256', key).update(text).digest('base64url')}`;
}

function serialise(value: unknown): string {
  try {
    return JSON.stringify(value ?? null) ?? '';
  } catch {
    // A tool may return a cycle or a BigInt, which is no reason to lose its record.
    return inspect(value, { depth: 16, maxArrayLength: null, maxStringLength: null });
  }
}
