import { outcomes } from './calls/outcome.ts';
import { decodeRow, readCall } from './calls/read.ts';
import { listTables, selectCalls, type Selection } from './calls/select.ts';
import { listUnfiled } from './calls/table.ts';
import { readHost } from './record/first-release.ts';
import { openForReading, readStore, storeFile } from './store/database.ts';
import { storeError } from './store/errors.ts';
import type { OpenRequest, Outcome, RecordedCall } from './types.ts';

const DEFAULT_LIMIT = 50;

/** Counting stops here, so that a common word costs no more than a rare one. */
export const MAX_COUNTED = 10_000;

// What a gateway reads of a store that is still being upgraded. More would hold up its commands.
const MAX_UNFILED = 2000;

export type Period = { since: number; until: number };

/** Every call that matches, newest first, from one view of the store. Nothing is verified. */
export function* readCalls(directory: string, selection: Selection = {}): Generator<RecordedCall> {
  const database = openForReading(directory);
  if (database === undefined) {
    return;
  }

  try {
    for (const sequence of selectCalls(database, selection)) {
      yield readCall(database, sequence);
    }
  } catch (error) {
    throw storeError('read', storeFile(directory), error);
  } finally {
    database.close();
  }
}

/** The newest calls that match. For the next page, pass the last one's `sequence` as `before`. */
export function listCalls(directory: string, query: Selection & { limit?: number } = {}): RecordedCall[] {
  return searchCalls(directory, query, query.limit ?? DEFAULT_LIMIT).calls;
}

/** The same, with how many match. `isPartial` says that an upgrade has yet to reach the older calls. */
export function searchCalls(
  directory: string,
  query: Selection & { limit?: number },
  maxCounted = MAX_COUNTED,
): { calls: RecordedCall[]; count: number; isPartial: boolean } {
  const found = readStore(directory, (database) => {
    const matches: number[] = [];
    for (const sequence of selectCalls(database, query, MAX_UNFILED)) {
      if (matches.push(sequence) >= maxCounted) {
        break;
      }
    }

    return {
      calls: matches.slice(0, query.limit ?? DEFAULT_LIMIT).map((sequence) => readCall(database, sequence)),
      count: matches.length,
      isPartial: listUnfiled(database, MAX_UNFILED + 1).length > MAX_UNFILED,
    };
  });
  return found ?? { calls: [], count: 0, isPartial: false };
}

/** Requests that a verdict opened and no approval record has closed, oldest first. */
export function listOpenRequests(directory: string): OpenRequest[] {
  const rows = readStore(directory, (database) =>
    database
      .prepare(
        `SELECT sequence, jws FROM records WHERE sequence IN (
          SELECT min(sequence) FROM records INDEXED BY tickets
          WHERE ticket IS NOT NULL AND (kind = 'approval' OR parent IS NULL)
          GROUP BY ticket HAVING min(kind) = 'verdict'
        ) ORDER BY sequence`,
      )
      .all()
      .map((row) => decodeRow(row, 'verdict')),
  );
  return (rows ?? [])
    .filter(({ verdict }) => verdict.decision === 'ask')
    .map((record) => {
      const { toolCallId, toolName, agentId, sessionKey, requester, ticketId = '', time, verdict } = record;
      return { toolCallId, toolName, host: readHost(record), agentId, sessionKey, requester, ticketId, time, verdict };
    });
}

/** How many calls had each outcome in each period. */
export function countOutcomes(directory: string, periods: Period[]): Array<Period & Record<Outcome, number>> {
  const none = Object.fromEntries(outcomes.map((outcome) => [outcome, 0])) as Record<Outcome, number>;
  const counts = periods.map((period) => ({ ...period, ...none }));
  readStore(directory, (database) => {
    for (const table of listTables(database, MAX_UNFILED)) {
      const statement = database.prepare(
        `SELECT count(*) AS total FROM ${table} WHERE outcome = ? AND time >= ? AND time < ?`,
      );
      for (const period of counts) {
        for (const outcome of outcomes) {
          period[outcome] += statement.get(outcome, period.since, period.until)?.total as number;
        }
      }
    }
  });
  return counts;
}
