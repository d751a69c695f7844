import { copyFileSync } from 'node:fs';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { listCalls } from '../../src/audit/history.ts';
import { CALL_COLUMNS, RECORD_COLUMNS } from '../../src/audit/store/formats.ts';
import { approvalEvent, deleteEvent, resultEvent } from './helpers/events.js';
import { createKey, createStore, editRecord, reads } from './helpers/store.js';

const createFive = (options) =>
  createStore(options).append([...reads(2), deleteEvent(), approvalEvent(), resultEvent()]);

const swap = (first, second) => `UPDATE records SET sequence = 0 WHERE sequence = ${first};
  UPDATE records SET sequence = ${first} WHERE sequence = ${second};
  UPDATE records SET sequence = ${second} WHERE sequence = 0`;

test('an untouched store verifies, with progress up to its size', async () => {
  const store = createStore().append(reads(600));
  let progress;
  const report = await store.verify({ onProgress: (...values) => (progress = values) });

  expect(report).toMatchObject({ count: 600, first: 1, last: { sequence: 600 } });
  expect(progress).toEqual([600, 600]);
});

test('an edited approver is found', async () => {
  const store = createFive();
  const edited = editRecord(store.records()[3], 'operator', 'someone');
  store.tamper(`UPDATE records SET jws = '${edited}' WHERE sequence = 4`);

  await expect(store.verify()).rejects.toThrow('Record 4 was changed after it was signed.');
});

test('a change to any one character of any record is found, and that record is named', async () => {
  const store = createFive();
  const records = store.records();
  const position = fc.oneof(fc.nat(), fc.constant(-1));
  const property = fc.asyncProperty(fc.nat(4), position, fc.boolean(), async (index, offset, isAdded) => {
    const jws = records[index];
    const at = (offset + jws.length) % jws.length;
    // The next letter differs only in the bits that the last character of a signature does not use.
    const changed = isAdded ? `${jws[at]}=` : String.fromCodePoint(jws.codePointAt(at) + 1);
    const put = (text) => store.tamper(`UPDATE records SET jws = '${text}' WHERE sequence = ${index + 1}`);
    put(jws.slice(0, at) + changed + jws.slice(at + 1));
    await expect(store.verify()).rejects.toMatchObject({ sequence: index + 1 });
    put(jws);
  });
  await fc.assert(property, { seed: 5, numRuns: 100 });
});

test.each([
  ['the first record is removed', 'DELETE FROM records WHERE sequence = 1', 1],
  ['the first three are removed', 'DELETE FROM records WHERE sequence <= 3', 1],
  ['a middle record is removed', 'DELETE FROM records WHERE sequence = 3', 3],
  [
    'a record is removed and the rest renumbered',
    'DELETE FROM records WHERE sequence = 4; UPDATE records SET sequence = 4 WHERE sequence = 5',
    4,
  ],
  ['the first two are swapped', swap(1, 2), 1],
  ['two others are swapped', swap(3, 4), 3],
  ['a record is repeated', `INSERT INTO records (time, kind, jws) SELECT time, kind, jws FROM records LIMIT 1`, 6],
])('when %s, the first bad one is named', async (_, sql, sequence) => {
  const store = createFive();
  store.tamper(sql);

  await expect(store.verify()).rejects.toMatchObject({
    sequence,
    message: expect.stringContaining(`Record ${sequence} is missing or out of order`),
  });
});

test('a genuine record from another store with the same key does not fit', async () => {
  const { options } = createKey();
  const store = createFive(options);
  store.tamper(`UPDATE records SET jws = '${createFive(options).records()[2]}' WHERE sequence = 3`);

  await expect(store.verify()).rejects.toThrow('Record 3 follows a different record 2');
});

test('a whole chain signed with another key is not trusted', async () => {
  const store = createFive();
  copyFileSync(createFive().file, store.file);

  await expect(store.verify()).rejects.toThrow(/^Record 1 is signed by key \S+, which is not among the trusted keys/);
});

test.each([
  ...RECORD_COLUMNS.slice(1).map((column) => ['records', column]),
  ...CALL_COLUMNS.slice(1).map((column) => ['calls', column]),
])('a change to %s.%s, which would mislead a search, is found', async (table, column) => {
  const store = createFive();
  store.tamper(`UPDATE ${table} SET ${column} = 7 WHERE sequence = 3`);

  await expect(store.verify()).rejects.toThrow(`Record 3 is filed wrongly: its "${column}" column`);
});

test.each([
  ['DELETE FROM calls WHERE sequence = 3', 3],
  ['INSERT INTO calls (sequence) VALUES (4)', 4],
])('a call that was hidden or made up is found: %s', async (sql, sequence) => {
  const store = createFive();
  store.tamper(sql);

  await expect(store.verify()).rejects.toThrow(`Record ${sequence} is filed wrongly`);
});

test.each([
  ['CREATE TRIGGER hide AFTER INSERT ON records BEGIN SELECT 1; END', '"hide" is not as cloud-hitl makes it'],
  ['DROP INDEX results; CREATE INDEX results ON records (ticket)', '"results" is not as cloud-hitl makes it'],
  ['DROP INDEX results', 'a table or index is missing'],
])('a changed layout is found: %s', async (sql, message) => {
  const store = createFive();
  store.tamper(sql);

  await expect(store.verify()).rejects.toThrow(message);
});

test('an index that looks right but leaves a record out is found', async () => {
  const store = createFive();
  const [{ sql }] = store.query(`SELECT sql FROM sqlite_schema WHERE name = 'results'`);
  store.tamper(`DROP INDEX results; ${sql} AND sequence != 5; PRAGMA writable_schema = ON;
    UPDATE sqlite_schema SET sql = '${sql.replaceAll("'", "''")}' WHERE name = 'results'`);

  expect(listCalls(store.directory, { decision: 'ask' })).toMatchObject([{ result: undefined }]);
  await expect(store.verify()).rejects.toThrow('the database around them is not');
});

test('routine database upkeep changes nothing', async () => {
  const store = createFive();
  store.tamper('ANALYZE; REINDEX; VACUUM');

  expect(await store.verify()).toMatchObject({ count: 5 });
});

test('a cut tail shows against an earlier head, even after the chain has grown past it again', async () => {
  const store = createFive();
  const { last: head } = await store.verify();
  store.tamper('DELETE FROM records WHERE sequence > 2');
  await expect(store.verify({ head })).rejects.toThrow('Record 3 is missing: the signed head shows that there were 5');

  store.append(reads(10));
  await expect(store.verify({ head })).rejects.toThrow('Record 5 is not the one in the signed head');

  store.tamper('DELETE FROM records');
  await expect(store.verify({ head })).rejects.toThrow('Record 1 is missing');
});
