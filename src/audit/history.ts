import type { DatabaseSync } from 'node:sqlite';
import type { Decision } from '../model/risk.ts';
import { decodeEntry } from './record/jws.ts';
import { readStore } from './store/database.ts';
import { selectVerdicts } from './store/select.ts';
import type { CallRow, Entry, Filters, OpenTicket } from './types.ts';

const DEFAULT_LIMIT = 50;

export type Period = { since: number; until: number };

/** Tool calls, newest first. For the next page, pass the last row's `sequence` as `before`. Nothing is verified. */
export function listCalls(directory: string, query: Filters & { limit?: number; before?: number } = {}): CallRow[] {
  const { sql, values } = selectVerdicts(query);
  const rows = readStore(directory, (database) => {
    const readCall = createCallReader(database);
    return database
      .prepare(`${sql} ORDER BY sequence DESC LIMIT ?`)
      .all(...values, query.limit ?? DEFAULT_LIMIT)
      .map((row) => readCall(row.sequence as number));
  });
  return rows ?? [];
}

/** Tickets that a verdict opened and no approval record has closed, oldest first. */
export function listOpenTickets(directory: string): OpenTicket[] {
  const rows = readStore(directory, (database) =>
    database
      .prepare(
        `SELECT sequence, jws FROM records WHERE sequence IN (
          SELECT min(sequence) FROM records INDEXED BY tickets
          WHERE ticket IS NOT NULL AND (kind = 'approval' OR (decision = 'ask' AND parent IS NULL))
          GROUP BY ticket HAVING min(kind) = 'verdict'
        ) ORDER BY sequence`,
      )
      .all()
      .map((row) => readEntry(row, 'verdict')),
  );
  return (rows ?? []).map(({ toolCallId, toolName, agentId, sessionKey, ticketId = '', time, verdict }) => ({
    toolCallId,
    toolName,
    agentId,
    sessionKey,
    ticketId,
    time,
    verdict,
  }));
}

/** How many calls got each decision in each period. */
export function countDecisions(directory: string, periods: Period[]): Array<Period & Record<Decision, number>> {
  const counts = readStore(directory, (database) => {
    const statement = database.prepare(
      'SELECT count(*) AS total FROM records INDEXED BY decisions WHERE decision = ? AND time >= ? AND time < ?',
    );
    return periods.map((period) => {
      const count = (decision: Decision) => statement.get(decision, period.since, period.until)?.total as number;
      return { ...period, allow: count('allow'), ask: count('ask'), deny: count('deny') };
    });
  });
  return counts ?? periods.map((period) => ({ ...period, allow: 0, ask: 0, deny: 0 }));
}

function createCallReader(database: DatabaseSync): (sequence: number) => CallRow {
  const select = 'SELECT sequence, jws FROM records WHERE';
  const verdicts = database.prepare(`${select} sequence = ?`);
  const results = database.prepare(`${select} kind = 'result' AND parent = ?`);
  const approvals = database.prepare(`${select} kind = 'approval' AND ticket = ? ORDER BY +sequence`);

  return (sequence) => {
    const { kind, previous, ...call } = readEntry(verdicts.get(sequence) ?? { sequence }, 'verdict');
    const result = results.get(sequence);
    return {
      ...call,
      approvals: call.ticketId ? approvals.all(call.ticketId).map((row) => readApproval(row)) : [],
      result: result && readResult(result),
    };
  };
}

function readApproval(row: Record<string, unknown>): CallRow['approvals'][number] {
  const { sequence, time, outcome, approvers, reason } = readEntry(row, 'approval');
  return { sequence, time, outcome, approvers, reason };
}

function readResult(row: Record<string, unknown>): CallRow['result'] {
  const { sequence, time, status, exitCode, durationMs, outputDigest } = readEntry(row, 'result');
  return { sequence, time, status, exitCode, durationMs, outputDigest };
}

function readEntry<Kind extends Entry['kind']>(row: Record<string, unknown>, kind: Kind): Entry & { kind: Kind } {
  const entry = decodeEntry(String(row.jws));
  if (entry?.kind !== kind) {
    throw new Error(`Record ${row.sequence} is damaged. Run "cloud-hitl audit verify".`);
  }

  return entry as Entry & { kind: Kind };
}
