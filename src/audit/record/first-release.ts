import type { Answerer } from '../types.ts';
import type { ApprovalBody, AuditRecord, Position, ResultBody } from './types.ts';

// Signed records are never rewritten, so those of the first release are given today's meaning as they are read.

/** The one host of that release, as its records spell it. */
const HOST = 'openclaw';

const CHAT_SENDER = /^Chat approval \((.+:.+)\)$/;

export function readHost({ version, host }: Position & { host?: string }): string | undefined {
  return version ? host : HOST;
}

/** That release kept the name of the answering client as the person, and listed a party that had only timed out. */
export function readApprovers({ version, approvers, outcome }: ApprovalBody & Position): Answerer[] {
  if (version) {
    return approvers;
  }

  const isAnswered = outcome === 'approved' || outcome === 'rejected';
  return approvers.flatMap(({ via, person }, index): Answerer[] => {
    const sender = via === HOST ? CHAT_SENDER.exec(person ?? '')?.[1] : person;
    const refused = (outcome === 'rejected' && index === approvers.length - 1) || undefined;
    return isAnswered || person ? [{ via, person: sender, sharedSignIn: sender ? undefined : person, refused }] : [];
  });
}

/** That release counted the wait for approval in. */
export function readDuration(
  { version, durationMs, time }: ResultBody & Position,
  approval?: AuditRecord,
): number | undefined {
  const sinceApproval = Date.parse(time) - Date.parse(approval?.time ?? '');
  return !version && durationMs !== undefined && sinceApproval >= 0 ? Math.min(durationMs, sinceApproval) : durationMs;
}
