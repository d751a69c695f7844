export const FORMAT = 1;

/** "HITL", so that another program's database is never mistaken for ours. */
export const APPLICATION_ID = 0x48_49_54_4c;

/**
 * Only `jws` is evidence. The other columns repeat its claims for searching, and `verify` checks that they do.
 *
 * Each index costs an append one more page, so the filters share one narrow index that they scan, newest first.
 */
export const SCHEMA = [
  `CREATE TABLE records (sequence INTEGER PRIMARY KEY, time INTEGER NOT NULL, kind TEXT NOT NULL, parent INTEGER, ticket TEXT, call TEXT, agent TEXT, session TEXT, decision TEXT, effects TEXT, operations TEXT, jws TEXT NOT NULL) STRICT`,
  `CREATE INDEX verdicts ON records (sequence, time, decision, effects, agent, session, operations, call) WHERE kind = 'verdict'`,
  `CREATE INDEX decisions ON records (decision, time) WHERE decision IS NOT NULL`,
  `CREATE INDEX results ON records (parent) WHERE kind = 'result'`,
  `CREATE INDEX tickets ON records (ticket, kind, decision, parent) WHERE ticket IS NOT NULL`,
];
