import { randomUUID } from 'node:crypto';
import { toRunState } from '../calls/outcome.ts';
import type { ApprovalEvent } from '../types.ts';
import { fitIdentifier } from './fit.ts';
import { rankOperations } from './rank.ts';
import { type AuditRecord, findRequestId, type VerdictBody } from './types.ts';

/** The extension group that holds an `AuditRecord`. */
export const RECORD_GROUP = 'openclaw.cloud-hitl/entry';

const ACCESS_DECISIONS = { allow: 'allow', ask: 'review', deny: 'deny' };

const APPROVAL_EVENTS: Record<ApprovalEvent['outcome'], string> = {
  approved: 'approved',
  rejected: 'denied',
  'bad-token': 'denied',
  expired: 'timed-out',
  cancelled: 'cancelled',
  failed: 'cancelled',
  restarted: 'cancelled',
};

type Form = { type: string; groups: Record<string, unknown> };

/** PEAC Wire 0.2 claims, as JSON. The record arrives already serialised, since it is most of the text. */
export function serialiseClaims(record: AuditRecord, recordJson: string, issuer: string): string {
  const { type, groups } = chooseForm(record);
  const request = findRequestId(record);
  if (request) {
    groups['org.peacprotocol/correlation'] = { workflow_id: request };
  }

  groups[RECORD_GROUP] = 0;
  const claims = JSON.stringify({
    peac_version: '0.2',
    kind: 'evidence',
    type,
    iss: issuer,
    iat: Math.floor(Date.parse(record.time) / 1000),
    jti: randomUUID(),
    pillars: record.kind === 'verdict' ? ['access'] : undefined,
    extensions: groups,
  });
  return `${claims.slice(0, -'0}}'.length)}${recordJson}}}`;
}

function chooseForm(record: AuditRecord): Form {
  if (record.kind === 'verdict') {
    return accessDecision(record);
  }

  if (record.kind === 'approval') {
    return agentAction(APPROVAL_EVENTS[record.outcome], record);
  }

  if (record.kind === 'result' && toRunState(record) !== 'not-run') {
    return agentAction('invoked', record);
  }

  return { type: `openclaw.cloud-hitl/${record.kind}`, groups: {} };
}

function accessDecision({ verdict: { operations, decision }, toolName, observed }: VerdictBody): Form {
  const [riskiest] = operations.length > 1 ? rankOperations(operations) : operations;
  const access = {
    resource: fitIdentifier(riskiest ? `${riskiest.cli}:${riskiest.service}` : `tool:${toolName}`),
    action: fitIdentifier(riskiest?.action || 'call'),
    // To other readers this field says what was done, and an observed call was let through.
    decision: ACCESS_DECISIONS[observed ? 'allow' : decision],
  };
  return { type: 'org.peacprotocol/access-decision', groups: { 'org.peacprotocol/access': access } };
}

function agentAction(event: string, record: AuditRecord & { agentId?: string }): Form {
  const eventKind = `agent-action-${event}-observed`;
  const action = {
    event_kind: eventKind,
    agent_ref: `ref:agent:${(record.agentId || 'unknown').slice(0, 128).replaceAll(/[^\w.-]/g, '_')}`,
    action_ref: `ref:record:${record.parent ?? record.sequence}`,
    observed_at: record.time,
  };
  return { type: `org.peacprotocol/${eventKind}`, groups: { 'org.peacprotocol/agent-action': action } };
}
