import { mkdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { listCalls, listOpenTickets } from '../../src/audit/history.ts';
import { readTrustedKeys } from '../../src/audit/keys/public.ts';
import { readHead, verifyBundle } from '../../src/audit/verify/bundle.ts';
import { createStore, reads } from './helpers/store.js';

// These files stand for stores that people already have. Never regenerate them: a new format gets a new folder.
const fixture = (name) => path.join(import.meta.dirname, 'fixtures/format-1', name);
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
    { sequence: 7, parent: 3, approvals: [{ outcome: 'approved' }], result: { status: 'completed' } },
    { sequence: 3, advice: [{ reason: '高风险操作' }], result: { status: 'blocked' } },
  ]);
  expect(listCalls(directory, { operation: 'DeleteDBInstance' })).toMatchObject([{ sequence: 10 }]);
  expect(listOpenTickets(directory)).toMatchObject([{ ticketId: 'ticket-2' }]);
});

test('a store of format 1 takes new records', async () => {
  const store = restore().append(reads(1));
  expect(await store.verify({ keys: new Map([...keys, ...store.keys()]) })).toMatchObject({ last: { sequence: 11 } });
});

test('a bundle of format 1 verifies', async () => {
  expect(await verifyBundle(fixture('bundle.jsonl'), { keys })).toMatchObject({ count: 8 });
});

function restore() {
  const store = createStore();
  mkdirSync(store.directory);
  store.tamper(readFileSync(fixture('store.sql'), 'utf8'));
  return store;
}
