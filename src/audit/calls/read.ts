import type { DatabaseSync } from 'node:sqlite';
import { AuditError } from '../error.ts';
import { readApprovers, readDuration, readHost } from '../record/first-release.ts';
import { decodeRecord } from '../record/jws.ts';
import type { AuditRecord } from '../record/types.ts';
import { prepare } from '../store/sqlite.ts';
import type { RecordedCall } from '../types.ts';
import { toOutcome, toRunState } from './outcome.ts';

type OfKind<Kind> = AuditRecord & { kind: Kind };

const BY_SEQUENCE = 'SELECT sequence, jws FROM records WHERE sequence = ?';
const BY_REQUEST = 'SELECT sequence, jws FROM records WHERE ticket = ? AND kind = ? ORDER BY +sequence';
const RESULTS = `SELECT sequence, jws FROM records WHERE kind = 'result' AND parent = ? ORDER BY +sequence`;

/** Joins a call's first verdict with its repeats, approvals and results. */
export function readCall(database: DatabaseSync, sequence: number): RecordedCall {
  const first = decodeRow(prepare(database, BY_SEQUENCE).get(sequence) ?? { sequence }, 'verdict');
  const { ticketId: request } = first;
  const ofRequest = (kind: string) => (request ? prepare(database, BY_REQUEST).all(request, kind) : []);
  const verdicts = request ? ofRequest('verdict').map((row) => row.sequence as number) : [sequence];
  const approvals = ofRequest('approval').map((row) => decodeRow(row, 'approval'));
  const results = verdicts
    .flatMap((parent) => prepare(database, RESULTS).all(parent))
    .map((row) => decodeRow(row, 'result'));
  return joinRecords(first, verdicts, approvals, results);
}

export function decodeRow<Kind extends AuditRecord['kind']>(row: Record<string, unknown>, kind: Kind): OfKind<Kind> {
  const record = decodeRecord(String(row.jws));
  if (record?.kind !== kind) {
    throw new AuditError('damagedRecord', { sequence: Number(row.sequence) });
  }

  return record as OfKind<Kind>;
}

/** The call that these records make. `verdicts` are the numbers of the first verdict and its repeats. */
export function joinRecords(
  first: OfKind<'verdict'>,
  verdicts: number[] = [first.sequence],
  approvals: Array<OfKind<'approval'>> = [],
  results: Array<OfKind<'result'>> = [],
): RecordedCall {
  const { kind, version, previous, parent, ...fields } = first;
  // An attempt that was turned away says nothing of a later one.
  const last = results.findLast((each) => toRunState(each) !== 'not-run' || each.parent === verdicts.at(-1));
  const requestIds = new Set(results.flatMap((each) => each.cloudRequestIds ?? []));
  const call = {
    ...fields,
    host: readHost(first),
    run: last && toRunState(last),
    approvals: approvals.map((each) => {
      const { sequence, time, outcome, reason, why } = each;
      return { sequence, time, outcome, approvers: readApprovers(each), reason, why };
    }),
    result: last && {
      sequence: last.sequence,
      time: last.time,
      status: last.status,
      exitCode: last.exitCode,
      durationMs: readDuration(last, approvals[0]),
      outputDigest: last.outputDigest,
      cloudRequestIds: requestIds.size > 0 ? [...requestIds] : undefined,
    },
    records: [...verdicts, ...[...approvals, ...results].map((each) => each.sequence)].toSorted((a, b) => a - b),
  };
  return { ...call, outcome: toOutcome(call) };
}
