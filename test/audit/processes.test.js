import { once } from 'node:events';
import { setTimeout } from 'node:timers/promises';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { listCalls, readCalls } from '../../src/audit/history.ts';
import { createStore, downgrade, reads } from './helpers/store.js';

const KILLS = Number(process.env.AUDIT_KILLS ?? 5);
const WRITER = new URL('helpers/writer.js', import.meta.url).pathname;

test(`${KILLS} kills of a writer lose no acknowledged record`, { timeout: 60_000 + KILLS * 5000 }, async () => {
  const store = createStore();
  const acknowledged = [];
  for (let round = 0; round < KILLS; round++) {
    const writer = execa(process.execPath, [WRITER, store.directory, `round${round}`, 'Infinity'], { reject: false });
    await Promise.race([once(writer.stdout, 'data'), writer]);
    await setTimeout((round * 7) % 40);
    writer.kill('SIGKILL');
    const { signal, stdout, stderr } = await writer;
    expect(signal, stderr).toBe('SIGKILL');
    acknowledged.push(...stdout.split('\n'));
  }

  const { count } = await store.verify();
  const stored = new Set(listCalls(store.directory, { limit: count }).map((call) => call.toolCallId));
  expect(acknowledged.length).toBeGreaterThanOrEqual(KILLS);
  expect(acknowledged.filter((id) => !stored.has(id))).toEqual([]);
});

test('an upgrade that is killed, at its start or on its way, loses nothing', async () => {
  const store = downgrade(createStore().append(reads(500)));
  const before = store.records();
  // Killed just before committing the new layout, then the first step of filing, then a record after that step.
  for (const commit of [1, 2, 2]) {
    const { signal } = await execa(process.execPath, [WRITER, store.directory, 'a', '1'], {
      env: { KILL_AT_COMMIT: String(commit) },
      reject: false,
    });
    expect(signal).toBe('SIGKILL');
    expect([...readCalls(store.directory)]).toHaveLength(500);
  }

  expect(store.query('SELECT * FROM calls')).toHaveLength(200);
  await Promise.all(['a', 'b', 'c'].map((name) => execa(process.execPath, [WRITER, store.directory, name, '1'])));
  expect(store.records().slice(0, 500)).toEqual(before);
  expect(await store.verify()).toMatchObject({ count: 503 });
});

test('a store that is emptied under a gateway, and then used by a hook, is still noticed', async () => {
  const warnings = [];
  const store = createStore({ warn: (message) => warnings.push(message) });
  const log = store.open();
  const append = () => log.append(reads(1)[0], { durable: true });
  append();
  await execa(process.execPath, ['--eval', 'fs.truncateSync(process.argv[1])', store.file]);
  await execa(process.execPath, [WRITER, store.directory, 'hook', '2'], { reject: false });
  const numbers = [append(), append()];

  expect(warnings).toEqual([expect.stringContaining('Audit records were lost')]);
  expect(listCalls(store.directory, { limit: 2 }).map(({ sequence }) => sequence)).toEqual(numbers.toReversed());
});

test('processes that make the store and its key at the same moment share one chain and one key', async () => {
  const store = createStore();
  const startAt = String(Date.now() + 1500);
  const names = ['a', 'b', 'c', 'd'];
  await Promise.all(names.map((name) => execa(process.execPath, [WRITER, store.directory, name, '100', startAt])));

  expect(await store.verify()).toMatchObject({ count: 400, keys: [{ count: 400 }] });
});

test('the store verifies while another process appends to it', async () => {
  const store = createStore();
  const writer = execa(process.execPath, [WRITER, store.directory, 'a', '1000']);
  await Promise.race([once(writer.stdout, 'data'), writer]);
  const during = await store.verify();
  await writer;

  expect(await store.verify({ head: during.last })).toMatchObject({ count: 1000, head: { status: 'found' } });
});
