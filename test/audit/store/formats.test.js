import { mkdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { exportBundle } from '../../../src/audit/export.ts';
import { countOutcomes, listCalls, listOpenRequests, readCalls, searchCalls } from '../../../src/audit/history.ts';
import { readTrustedKeys } from '../../../src/audit/keys/public.ts';
import { loadSigningKey } from '../../../src/audit/keys/signing.ts';
import { readHead, verifyBundle } from '../../../src/audit/verify/bundle.ts';
import { approvalEvent, deleteEvent, resultEvent } from '../helpers/events.js';
import { copyReleasedStore, createStore, downgrade, reads, RELEASED, setClock } from '../helpers/store.js';

// These files stand for stores that people already have. Never regenerate them: a new format gets a new folder.
const fixture = (name) => path.join(import.meta.dirname, '../fixtures/format-1', name);
const keys = readTrustedKeys([fixture('public-keys.json')]);

test('a store of format 1 verifies, across a checkpoint and a change of key', async () => {
  const head = await readHead(fixture('bundle.jsonl'), keys);

  expect(await restore().verify({ keys, head })).toMatchObject({
    count: 8,
    checkpoint: { removed: { sequence: 2 } },
    head: { sequence: 10, status: 'found' },
  });
});

test('a store of format 1 is read whole', () => {
  const { directory } = restore();

  expect(listCalls(directory)).toMatchObject([
    { sequence: 10, approvals: [] },
    { sequence: 9, toolName: 'web_fetch' },
    { records: [3, 5, 6, 7, 8], advice: [{ reason: '高风险操作' }], outcome: 'approved', run: 'succeeded' },
  ]);
  expect(listCalls(directory, { operation: 'DeleteDBInstance' })).toMatchObject([{ sequence: 10 }]);
  expect(listOpenRequests(directory)).toMatchObject([{ ticketId: 'ticket-2' }]);
});

test('a store of format 1 takes new records', async () => {
  const store = restore().append(reads(1));
  expect(await store.verify({ keys: new Map([...keys, ...store.keys()]) })).toMatchObject({ last: { sequence: 11 } });
});

test('a bundle of format 1 verifies', async () => {
  expect(await verifyBundle(fixture('bundle.jsonl'), { keys })).toMatchObject({ count: 8 });
});

describe.each([
  ['as it was left', () => copyReleasedStore()],
  // A result that belongs to no call opens the store for writing and adds nothing.
  ['once upgraded', () => copyReleasedStore().append([resultEvent({ toolCallId: 'unknown' })])],
])("the first release's own store, %s,", (_, open) => {
  test('lists each call once, with what became of it', () => {
    const calls = listCalls(open().directory).map(({ records, outcome, run }) => [records[0], outcome, run]);

    expect(calls.toReversed()).toEqual([
      [6, 'allowed', 'succeeded'],
      [9, 'approved', 'succeeded'],
      [12, 'rejected', undefined],
      [14, 'expired', undefined],
      [16, 'blocked', undefined],
      [17, 'approved', 'succeeded'],
      [22, 'approved', 'failed'],
      [25, 'approved', 'running'],
      [28, 'waiting', undefined],
    ]);
  });

  test.each([
    [{ search: 'vpc-several' }, [9]],
    [{ search: 'cn-shanghai delete' }, [9]],
    [{ search: 'ou_approver' }, [17]],
    [{ outcome: 'denied' }, [16, 12]],
    [{ outcome: 'failed' }, [22]],
    [{ effect: 'write', before: 22 }, [9]],
  ])('is searched by %j', (filters, expected) => {
    expect(listCalls(open().directory, filters).map(({ sequence }) => sequence)).toEqual(expected);
  });

  test('tells a person from a shared sign-in, and leaves the wait out of a duration', () => {
    const find = (search) => listCalls(open().directory, { search })[0];

    expect(find('i-several').approvals[0].approvers).toEqual([
      { via: 'openclaw', sharedSignIn: 'openclaw-control-ui' },
    ]);
    expect(find('d-rejected').approvals[0].approvers).toEqual([
      { via: 'openclaw', person: 'feishu:ou_refuser', refused: true },
    ]);
    expect(find('s-expired').approvals[0].approvers).toEqual([]);
    expect(find('i-several').result.durationMs).toBe(400);
  });

  test('is counted, and says what was left waiting', () => {
    const { directory } = open();

    expect(countOutcomes(directory, [{ since: 0, until: Infinity }])).toMatchObject([{ approved: 4, rejected: 1 }]);
    expect(listOpenRequests(directory)).toMatchObject([
      { host: 'openclaw', verdict: { operations: [{ targets: ['m-waiting'] }] } },
    ]);
  });

  test.each([
    ['bundle.jsonl', undefined],
    ['partial.jsonl', { effect: 'destructive' }],
  ])('verifies, and exports the very records of %s', async (name, filters) => {
    const store = open();
    const released = path.join(RELEASED, name);
    const file = path.join(store.root, name);
    const signingKey = loadSigningKey({ directory: store.directory, env: {} });
    await exportBundle(store.directory, { file, filters, signingKey, keys: store.keys() });

    const head = await readHead(released, store.keys());
    expect(await store.verify({ head })).toMatchObject({ count: 23, head: { status: 'found' } });
    const [before, after] = await Promise.all(
      [released, file].map((each) => verifyBundle(each, { keys: store.keys() })),
    );
    expect(after.manifest.digest).toBe(before.manifest.digest);
  });
});

describe('an upgrade', () => {
  test('is not started by reading', async () => {
    const store = copyReleasedStore();
    listCalls(store.directory);
    await store.verify();

    expect(readFileSync(store.file).equals(readFileSync(path.join(RELEASED, 'audit.sqlite')))).toBe(true);
  });

  test('rewrites no record, and lets a new one close an old request', async () => {
    const store = copyReleasedStore();
    const before = store.records();
    const [{ ticketId }] = listOpenRequests(store.directory);
    store.append([approvalEvent({ ticketId, outcome: 'restarted', approvers: [] })]);

    expect(store.query('PRAGMA user_version')).toEqual([{ user_version: 2 }]);
    expect(store.records().slice(0, -1)).toEqual(before);
    expect(listCalls(store.directory, { outcome: 'cancelled' })).toMatchObject([{ records: [28, 29] }]);
    expect(await store.verify()).toMatchObject({ count: 24 });
  });

  test('leaves retention working', async () => {
    setClock('2027-06-01');
    const store = copyReleasedStore({ retentionDays: 30 }).append(reads(1));

    expect(listCalls(store.directory)).toMatchObject([{ sequence: 29 }]);
    expect(await store.verify()).toMatchObject({ first: 29 });
  });

  test('of a large store goes on behind new records, and every call is found all the while', async () => {
    const store = downgrade(createStore().append([deleteEvent(), ...reads(2500)]));
    store.append([approvalEvent(), deleteEvent({ ticketId: 'ticket-2' })]);

    expect(searchCalls(store.directory, {}).isPartial).toBe(true);
    expect([...readCalls(store.directory)]).toHaveLength(2502);
    expect([...readCalls(store.directory, { outcome: 'approved' })]).toMatchObject([{ records: [1, 2502] }]);
    await expect.poll(() => store.query('SELECT * FROM calls').length, { timeout: 30_000 }).toBe(2502);
    expect(searchCalls(store.directory, { outcome: 'approved' })).toMatchObject({ count: 1, isPartial: false });
  });

  test('goes past a damaged record', () => {
    const store = downgrade(createStore().append([deleteEvent(), ...reads(2)]));
    store.tamper(`UPDATE records SET jws = 'junk' WHERE sequence = 2`);
    store.append(reads(1));

    expect(listCalls(store.directory, { effect: 'destructive' })).toMatchObject([{ sequence: 1 }]);
    expect(() => listCalls(store.directory)).toThrow('Record 2 is damaged');
  });
});

function restore() {
  const store = createStore();
  mkdirSync(store.directory);
  store.tamper(readFileSync(fixture('store.sql'), 'utf8'));
  return store;
}
