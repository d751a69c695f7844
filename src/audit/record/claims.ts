import { randomUUID } from 'node:crypto';
import type { ApprovalEvent, Entry, VerdictBody } from '../types.ts';
import { fitIdentifier } from './fit.ts';
import { rankOperations } from './rank.ts';

/** The extension group that holds an `Entry`. */
export const ENTRY_GROUP = 'openclaw.cloud-hitl/entry';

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

const STATUSES_WITHOUT_A_RUN = new Set(['blocked', 'skipped']);

type Form = { type: string; groups: Record<string, unknown> };

/** PEAC Wire 0.2 claims, as JSON. The entry arrives already serialised, since it is most of the text. */
export function serialiseClaims(entry: Entry, entryJson: string, issuer: string): string {
  const { type, groups } = chooseForm(entry);
  if ('ticketId' in entry && entry.ticketId) {
    groups['org.peacprotocol/correlation'] = { workflow_id: entry.ticketId };
  }

  groups[ENTRY_GROUP] = 0;
  const claims = JSON.stringify({
    peac_version: '0.2',
    kind: 'evidence',
    type,
    iss: issuer,
    iat: Math.floor(Date.parse(entry.time) / 1000),
    jti: randomUUID(),
    pillars: entry.kind === 'verdict' ? ['access'] : undefined,
    extensions: groups,
  });
  return `${claims.slice(0, -'0}}'.length)}${entryJson}}}`;
}

function chooseForm(entry: Entry): Form {
  if (entry.kind === 'verdict') {
    return accessDecision(entry);
  }

  if (entry.kind === 'approval') {
    return agentAction(APPROVAL_EVENTS[entry.outcome], entry);
  }

  if (entry.kind === 'result' && !STATUSES_WITHOUT_A_RUN.has(entry.status)) {
    return agentAction('invoked', entry);
  }

  return { type: `openclaw.cloud-hitl/${entry.kind}`, groups: {} };
}

function accessDecision({ verdict: { operations, decision }, toolName }: VerdictBody): Form {
  const [riskiest] = operations.length > 1 ? rankOperations(operations) : operations;
  const access = {
    resource: fitIdentifier(riskiest ? `${riskiest.cli}:${riskiest.service}` : `tool:${toolName}`),
    action: fitIdentifier(riskiest?.action || 'call'),
    decision: ACCESS_DECISIONS[decision],
  };
  return { type: 'org.peacprotocol/access-decision', groups: { 'org.peacprotocol/access': access } };
}

function agentAction(event: string, entry: Entry & { agentId?: string }): Form {
  const eventKind = `agent-action-${event}-observed`;
  const action = {
    event_kind: eventKind,
    agent_ref: `ref:agent:${(entry.agentId || 'unknown').slice(0, 128).replaceAll(/[^\w.-]/g, '_')}`,
    action_ref: `ref:record:${entry.parent ?? entry.sequence}`,
    observed_at: entry.time,
  };
  return { type: `org.peacprotocol/${eventKind}`, groups: { 'org.peacprotocol/agent-action': action } };
}
