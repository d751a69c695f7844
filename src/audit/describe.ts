import type { Operation } from '../model/operation.ts';
import type { CallRow } from './types.ts';

// Plain-text pieces of a call, shared by the CLI and the page. Callers escape them.

export function describeScope({ targets, profile, region }: Operation): string {
  return [targets.join(' '), profile && `profile ${profile}`, region && `region ${region}`].filter(Boolean).join(', ');
}

export function describeApproval({ outcome, approvers, reason }: CallRow['approvals'][number]): string {
  const names = approvers.map(({ via, person }) => `${person ? `by ${person} ` : ''}through ${via}`).join(' and ');
  // On any other ending, the request failed in spite of those who had answered.
  const link = outcome === 'approved' || outcome === 'rejected' ? ' ' : ', answered ';
  return `${outcome}${names && link + names}${reason ? `: ${reason}` : ''}`;
}

export function describeResult({ status, exitCode, durationMs }: NonNullable<CallRow['result']>): string {
  const exit = typeof exitCode === 'number' ? `, exit code ${exitCode}` : '';
  return `${status}${exit}${typeof durationMs === 'number' ? `, ${describeDuration(durationMs)}` : ''}`;
}

export function describeAdvice({ adviser, answer, reason }: CallRow['advice'][number]): string {
  return `${adviser} answered ${answer}${reason ? `: ${reason}` : ''}`;
}

export function describeShortening({ operationsLeftOut }: NonNullable<CallRow['shortened']>): string {
  const operations = operationsLeftOut > 0 ? `, leaving out ${countOf(operationsLeftOut, 'operation')}` : '';
  return `The record was shortened to fit${operations}.`;
}

export function describeDuration(milliseconds: number): string {
  if (milliseconds < 1000) {
    return `${Math.round(milliseconds)} ms`;
  }

  const seconds = Math.round(milliseconds / 1000);
  return seconds < 60 ? `${(milliseconds / 1000).toFixed(1)} s` : `${Math.floor(seconds / 60)} min ${seconds % 60} s`;
}

export function countOf(count: number, noun: string): string {
  return `${count.toLocaleString('en-US')} ${noun}${count === 1 ? '' : 's'}`;
}

/** `2027-01-31 09:30:00`, in this machine's time zone. */
export function formatLocalTime(time: string | number): string {
  const date = new Date(time);
  return new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 19).replace('T', ' ');
}

export function localTimeZone(): string {
  return new Intl.DateTimeFormat().resolvedOptions().timeZone;
}
