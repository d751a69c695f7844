import type { WaitingRequest } from '../approval/types.ts';
import type { CallRow } from '../audit/types.ts';
import { paragraphs } from './messages.ts';
import { quote } from './plain.ts';

const MAX_WAITING = 5;

type Status = {
  isEnabled: boolean;
  settingsError?: string;
  advisers: string[];
  waiting: WaitingRequest[];
  recent: CallRow[];
};

/** The reply to `/hitl`. */
export function statusMessage({ isEnabled, settingsError, advisers, waiting, recent }: Status): string {
  const state = settingsError
    ? `is blocking cloud commands: ${quote(settingsError, 400).text}`
    : isEnabled
      ? `is on. Advisers: ${advisers.join(', ') || 'none'}.`
      : 'is switched off.';
  return paragraphs([
    `**cloud-hitl** ${state}`,
    `**Waiting in this chat:** ${waiting.length}`,
    ...waiting.slice(0, MAX_WAITING).map(describeWaiting),
    `**Recent decisions in this chat:**${recent.length === 0 ? ' none' : ''}`,
    ...recent.map(describeDecision),
  ]);
}

function describeWaiting({ verdict, waitingFor, expiresAt }: WaitingRequest): string {
  const minutes = Math.ceil((expiresAt - Date.now()) / 60_000);
  return `${quote(verdict.command, 160).text} waits for ${waitingFor.join(' and ')}, ${minutes} min left`;
}

function describeDecision({ time, toolName, verdict, approvals }: CallRow): string {
  const outcome = [verdict.decision, ...approvals.map((approval) => approval.outcome)].join(', ');
  return `${time.slice(5, 16).replace('T', ' ')} UTC · ${outcome} · ${quote(verdict.command || toolName, 160).text}`;
}
