import { readFileSync } from 'node:fs';
import { expect, onTestFinished, test, vi } from 'vitest';
import { listCalls, listOpenRequests } from '../../../src/audit/history.ts';
import { approvalEvent, deleteEvent, verdictEvent } from '../helpers/events.js';
import { createStore, DAY, editRecord, reads, setClock } from '../helpers/store.js';

const START = Date.parse('2026-01-01');

// Records 1 to 3 are 40 days old, and 4 and 5 are 10 days old.
function createAged(options = { retentionDays: 30 }) {
  setClock(START);
  const store = createStore(options).append(reads(3));
  setClock(START + 30 * DAY);
  store.append(reads(2));
  setClock(START + 40 * DAY);
  return store;
}

test('by default nothing is deleted', async () => {
  expect(await createAged({}).append(reads(1)).verify()).toMatchObject({ count: 6, first: 1 });
});

test('old records go, and a signed checkpoint keeps the rest verifiable', async () => {
  const store = createAged().append(reads(1));

  expect(listCalls(store.directory).map((call) => call.sequence)).toEqual([6, 5, 4]);
  expect(await store.verify()).toMatchObject({
    first: 4,
    checkpoint: { retentionDays: 30, removed: { sequence: 3, time: '2026-01-01T00:00:00.000Z' } },
  });
});

test('a log that stays open goes on removing, earlier checkpoints included', async () => {
  const store = createStore({ retentionDays: 2 });
  const log = store.open();
  for (let day = 0; day < 10; day++) {
    setClock(START + day * DAY);
    log.append(verdictEvent(), { durable: false });
    await store.verify();
  }

  expect(listCalls(store.directory)).toHaveLength(3);
});

test('a backlog is cleared a little at each append, and leaves no trace in the file', async () => {
  setClock(START);
  const store = createStore({ retentionDays: 1 }).append(reads(500).map((event) => ({ ...event, agentId: 'ancient' })));
  setClock(START + 2 * DAY);
  const log = store.open();
  const firsts = [];
  for (let round = 0; round < 4; round++) {
    log.append(verdictEvent(), { durable: false });
    firsts.push((await store.verify()).first);
  }

  log.close();
  expect(store.query('SELECT verdict FROM unfinished')).toHaveLength(1);
  expect(firsts).toEqual([201, 401, 501, 501]);
  expect(readFileSync(store.file, 'latin1')).not.toContain('ancient');
});

test('removing more than the checkpoint accounts for is found', async () => {
  const store = createAged().append(reads(1));
  store.tamper('DELETE FROM records WHERE sequence = 4');

  await expect(store.verify()).rejects.toMatchObject({ sequence: 4 });
});

test.each([
  ['column', () => ''],
  ['record', (store) => `, jws = '${editRecord(store.records()[4], '2026-01-31', '2020-01-01')}'`],
])('backdating a %s does not get recent records removed', async (_, edit) => {
  const warn = vi.spyOn(process, 'emitWarning').mockImplementation(() => {});
  onTestFinished(() => warn.mockRestore());
  const store = createAged();
  store.tamper(`UPDATE records SET time = 0 ${edit(store)} WHERE sequence >= 4`);

  expect(store.append(reads(1)).records()).toHaveLength(6);
  expect(warn).toHaveBeenCalledWith(expect.stringContaining('Record 5 does not verify'));
  await expect(store.verify()).rejects.toMatchObject({ sequence: 4 });
});

test('a head is compared while it can be, and said to be unchecked after that', async () => {
  setClock(START);
  const store = createStore({ retentionDays: 1 }).append(reads(1));
  const { last: older } = await store.verify();
  const { last: newer } = await store.append(reads(1)).verify();
  setClock(START + 2 * DAY);
  store.append(reads(1));

  expect(await store.verify({ head: newer })).toMatchObject({ first: 3, head: { status: 'found' } });
  expect(await store.verify({ head: older })).toMatchObject({ head: { status: 'unchecked' } });
});

test('a repeat that outlives its approval is still listed, and does not reopen the request', async () => {
  setClock(START);
  const store = createStore({ retentionDays: 1 }).append([deleteEvent(), approvalEvent()]);
  setClock(START + DAY / 2);
  store.append([deleteEvent({ decision: 'allow' })]);
  setClock(START + DAY * 1.25);
  store.append(reads(1));

  expect(store.entries()[0]).toMatchObject({ sequence: 3, ticketId: 'ticket-1' });
  expect(listOpenRequests(store.directory)).toEqual([]);
  expect(listCalls(store.directory, { outcome: 'approved' })).toMatchObject([{ sequence: 3 }]);
  expect(await store.verify()).toMatchObject({ first: 3 });
});
