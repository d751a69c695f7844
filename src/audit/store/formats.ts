import { type AuditRecord, findRequestId } from '../record/types.ts';

/** The layout of the database. Bundles have a format of their own. */
export const STORE_FORMAT = 2;

/** "HITL", so that another program's database is never mistaken for ours. */
export const APPLICATION_ID = 0x48_49_54_4c;

/** The columns of `records` beside `jws`, which alone is evidence. They repeat its claims, and `verify` checks that. */
export const RECORD_COLUMNS = ['sequence', 'time', 'kind', 'parent', 'ticket'] as const;

/** `words` comes early because a search reads it from every row. */
export const CALL_COLUMNS = [
  'sequence',
  'words',
  'time',
  'outcome',
  'run',
  'decision',
  'effects',
  'agent',
  'session',
  'operations',
] as const;

export function toRecordColumns(record: AuditRecord): Array<string | number | null> {
  return [record.sequence, Date.parse(record.time), record.kind, record.parent ?? null, findRequestId(record) ?? null];
}

export function createCallTable(name: string): string {
  return `CREATE TABLE ${name} (sequence INTEGER PRIMARY KEY, words TEXT, time INTEGER, outcome TEXT, run TEXT, decision TEXT, effects TEXT, agent TEXT, session TEXT, operations TEXT) STRICT`;
}

// `verify` compares these with the text that SQLite keeps, so a released statement is never edited, even in its spaces.
const FIRST = {
  records: `CREATE TABLE records (sequence INTEGER PRIMARY KEY, time INTEGER NOT NULL, kind TEXT NOT NULL, parent INTEGER, ticket TEXT, call TEXT, agent TEXT, session TEXT, decision TEXT, effects TEXT, operations TEXT, jws TEXT NOT NULL) STRICT`,
  verdicts: `CREATE INDEX verdicts ON records (sequence, time, decision, effects, agent, session, operations, call) WHERE kind = 'verdict'`,
  decisions: `CREATE INDEX decisions ON records (decision, time) WHERE decision IS NOT NULL`,
  results: `CREATE INDEX results ON records (parent) WHERE kind = 'result'`,
  tickets: `CREATE INDEX tickets ON records (ticket, kind, decision, parent) WHERE ticket IS NOT NULL`,
};

const SECOND = {
  records: `CREATE TABLE records (sequence INTEGER PRIMARY KEY, time INTEGER NOT NULL, kind TEXT NOT NULL, parent INTEGER, ticket TEXT, jws TEXT NOT NULL) STRICT`,
  results: FIRST.results,
  tickets: `CREATE INDEX tickets ON records (ticket, kind, parent) WHERE ticket IS NOT NULL`,
  calls: createCallTable('calls'),
  outcomes: `CREATE INDEX outcomes ON calls (outcome, time)`,
  unfinished: `CREATE TABLE unfinished (call INTEGER PRIMARY KEY, verdict INTEGER NOT NULL) STRICT`,
};

/** The tables and indexes of each format. An upgraded store keeps the wider `records` and `tickets` that it had. */
export const LAYOUTS: Array<Record<string, string>> = [FIRST, SECOND];

/**
 * The statements that bring a store from this format, or from nothing at 0, to today's. They run in one transaction
 * while a command waits, so none reads or rewrites the records: `upgrade.ts` fills `calls` afterwards.
 */
export function listMigration(format: number): string[] {
  const steps = [['DROP INDEX verdicts', 'DROP INDEX decisions', SECOND.calls, SECOND.outcomes, SECOND.unfinished]];
  return [
    ...(format === 0 ? Object.values(SECOND) : steps.slice(format - 1).flat()),
    `PRAGMA application_id = ${APPLICATION_ID}`,
    `PRAGMA user_version = ${STORE_FORMAT}`,
  ];
}
