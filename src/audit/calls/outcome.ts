import type { ApprovalEvent, Outcome, RecordedCall, ResultEvent, RunState } from '../types.ts';

/** `blocked` is by policy and `rejected` by a person. `asked` is a host's own prompt, whose refusals are not reported. */
export const outcomes = [
  'allowed',
  'approved',
  'rejected',
  'blocked',
  'expired',
  'cancelled',
  'waiting',
  'asked',
  'would-ask',
  'would-deny',
] as const;

export const runStates = ['succeeded', 'failed', 'running', 'not-run'] as const;

// A tool other than the shell has words of its own, such as `ok`, `accepted` and `forbidden`.
const FAILURE = /fail|error|time.?out|timed|kill|abort|cancel|forbid|denied|invalid|unavailable|not.?found/i;

const ENDINGS: Record<ApprovalEvent['outcome'], Outcome> = {
  approved: 'approved',
  rejected: 'rejected',
  expired: 'expired',
  cancelled: 'cancelled',
  'bad-token': 'cancelled',
  failed: 'cancelled',
  restarted: 'cancelled',
};

export function toOutcome({
  verdict: { decision },
  observed,
  ticketId,
  approvals,
  run,
}: Omit<RecordedCall, 'outcome'>): Outcome {
  const ending = approvals.at(-1)?.outcome;
  if (ending) {
    return ENDINGS[ending];
  }

  if (decision === 'allow') {
    // With a request, this is a repeat whose earlier records retention has removed.
    return ticketId ? 'approved' : 'allowed';
  }

  if (observed) {
    return `would-${decision}`;
  }

  if (decision === 'deny') {
    return 'blocked';
  }

  return run && run !== 'not-run' ? 'approved' : ticketId ? 'waiting' : 'asked';
}

/** Hosts say `completed` of any command that ended by itself, so the exit code comes first. */
export function toRunState({ status, exitCode }: Pick<ResultEvent, 'status' | 'exitCode'>): RunState {
  if (status === 'blocked' || status === 'skipped' || status.startsWith('approval-')) {
    return 'not-run';
  }

  if (status === 'running') {
    return status;
  }

  return exitCode || FAILURE.test(status) ? 'failed' : 'succeeded';
}
