import type { Entry, VerdictBody } from '../types.ts';

export const COLUMNS = [
  'sequence',
  'time',
  'kind',
  'parent',
  'ticket',
  'call',
  'agent',
  'session',
  'decision',
  'effects',
  'operations',
] as const;

const MAX_NAME_LENGTH = 200;

/** The values of `COLUMNS` for an entry. The writer stores them and `verify` derives them again. */
export function toColumns(entry: Entry): Array<string | number | null> {
  const verdict = entry.kind === 'verdict' ? entry : undefined;
  return [
    entry.sequence,
    Date.parse(entry.time),
    entry.kind,
    entry.parent ?? null,
    ('ticketId' in entry && entry.ticketId) || null,
    verdict?.toolCallId ?? null,
    verdict?.agentId ?? null,
    verdict?.sessionKey ?? null,
    verdict?.verdict.decision ?? null,
    verdict?.effects.join(' ') ?? null,
    verdict ? listNames(verdict) : null,
  ];
}

/** One spelling for `ecs DeleteInstance`, `ECS delete-instance` and `ecs:delete_instance`, with nothing JSON escapes. */
export function normaliseName(name: string): string {
  return name
    .toWellFormed()
    .replaceAll(/[A-Z]+/g, (letters) => letters.toLowerCase())
    .replaceAll(/[-_"\\]/g, '')
    .replaceAll(/[\p{Control} :]+/gu, ' ');
}

function listNames({ verdict, toolName }: VerdictBody): string {
  const names = verdict.operations.map(({ cli, service, action }) => `${cli} ${service} ${action}`);
  const searchable = names.length > 0 ? names : [toolName];
  return JSON.stringify([...new Set(searchable.map((name) => normaliseName(name.slice(0, MAX_NAME_LENGTH))))]);
}
