import {
  chmodSync,
  copyFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import path from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { describe, expect, onTestFinished, test } from 'vitest';
import { listCalls } from '../../src/audit/history.ts';
import { probeStore } from '../../src/audit/log.ts';
import { deleteEvent, resultEvent, verdictEvent } from './helpers/events.js';
import { createStore, reads } from './helpers/store.js';

const durable = { durable: true };

describe('a new store', () => {
  test('is private to its user, side files included', () => {
    const store = createStore();
    store.open().append(verdictEvent(), durable);

    const names = ['.', ...readdirSync(store.directory, { recursive: true })];
    expect(names).toEqual(expect.arrayContaining(['audit.sqlite', 'audit.sqlite-wal', 'audit-key.json']));
    for (const name of names) {
      const stats = statSync(path.join(store.directory, name));
      expect(stats.mode & 0o777, name).toBe(stats.isDirectory() ? 0o700 : 0o600);
    }
  });

  test('continues one chain across runs and across logs that are open at once', async () => {
    const store = createStore().append(reads(2));
    const [first, second] = [store.open(), store.open()];
    for (const log of [first, second, second, first]) {
      log.append(verdictEvent(), { durable: false });
    }

    expect(await store.verify()).toMatchObject({ count: 6, first: 1, last: { sequence: 6 } });
  });
});

describe('inputs and outputs', () => {
  test('are kept only as digests, as is anything else that an event carries', () => {
    const secret = { password: 'hunter2' };
    const store = createStore().append([
      verdictEvent({ input: secret, extra: secret }),
      resultEvent({ output: secret }),
    ]);

    expect(JSON.stringify(store.entries())).not.toContain('hunter2');
    expect(readFileSync(store.file, 'latin1')).not.toContain('hunter2');
  });

  test('have equal digests only when both the value and the key are equal', () => {
    const events = ['1234', '1234', '1235'].map((input) => verdictEvent({ input }));
    const [first, same, other] = createStore().append(events).entries();
    const [elsewhere] = createStore().append(events).entries();

    expect(same.inputDigest).toBe(first.inputDigest);
    expect(other.inputDigest).not.toBe(first.inputDigest);
    expect(elsewhere.inputDigest).not.toBe(first.inputDigest);
  });

  test('may be values that JSON cannot hold', () => {
    const cycle = {};
    cycle.self = cycle;
    const events = [undefined, cycle, 1n, 2n, () => {}].map((output) => resultEvent({ output, parent: 1 }));
    const entries = createStore().append(events).entries();

    expect(new Set(entries.map((entry) => entry.outputDigest)).size).toBe(5);
  });
});

describe('a store that cannot be written', () => {
  test.runIf(process.geteuid)('names the cause when it is read-only, and recovers', async () => {
    const store = createStore();
    // File modes do not bind root.
    if (process.geteuid() === 0) {
      chmodSync(store.root, 0o777);
      process.seteuid(65_534);
      onTestFinished(() => process.seteuid(0));
    }

    store.append(reads(1));
    chmodSync(store.file, 0o400);
    const log = store.open();
    expect(() => log.append(deleteEvent(), durable)).toThrow(/readonly database\. Check that this user may write/);
    expect(() => probeStore({ directory: store.directory, env: {} })).toThrow(/readonly database/);

    chmodSync(store.file, 0o600);
    log.append(deleteEvent(), durable);
    expect(await store.verify()).toMatchObject({ count: 2 });
  });

  test('names the cause when another program holds the lock, and recovers', async () => {
    const store = createStore().append(reads(1));
    const other = new DatabaseSync(store.file);
    other.exec('BEGIN IMMEDIATE');
    const log = store.open();
    expect(() => log.append(deleteEvent(), durable)).toThrow(/database is locked\. Close the other program/);

    other.close();
    log.append(deleteEvent(), durable);
    expect(await store.verify()).toMatchObject({ count: 2 });
  });

  test('is left as it is when it is not a database', () => {
    const store = createStore();
    mkdirSync(store.directory);
    writeFileSync(store.file, 'notes that someone saved here by mistake');

    expect(() => store.append(reads(1))).toThrow(/file is not a database\. Stop the gateway/);
    expect(readFileSync(store.file, 'utf8')).toBe('notes that someone saved here by mistake');
  });

  test("is refused when it is another program's database", () => {
    const store = createStore();
    mkdirSync(store.directory);
    store.tamper('CREATE TABLE notes (text)');

    expect(() => store.append(reads(1))).toThrow('belongs to another program');
  });

  test('is refused, for reading too, when its format is newer', async () => {
    const store = createStore().append(reads(1));
    store.tamper('PRAGMA user_version = 3');

    const message = 'Expected store format 2 or older, but it has format 3. Upgrade cloud-hitl';
    expect(() => store.append(reads(1))).toThrow(message);
    expect(() => listCalls(store.directory)).toThrow(message);
    await expect(store.verify()).rejects.toThrow(message);
  });

  test('does not acknowledge a record that a trigger swallowed', () => {
    const store = createStore().append(reads(1));
    store.tamper('CREATE TRIGGER swallow BEFORE INSERT ON records BEGIN SELECT RAISE(IGNORE); END');

    expect(() => store.append([deleteEvent()])).toThrow('The database discarded the record');
  });
});

describe('while the gateway runs', () => {
  const replace = (put) => (store) => put(createStore().append(reads(2)).file, store.file);

  // A young store is all in its write-ahead log, and an older one mostly in its file.
  describe.each([5, 300])('after %i records', (count) => {
    test.each([
      ['cutting off the newest records', (store) => store.tamper('DELETE FROM records WHERE sequence > 2')],
      ['emptying the file', (store) => truncateSync(store.file)],
      ['deleting the file', (store) => rmSync(store.file)],
      ['deleting the folder', (store) => rmSync(store.directory, { recursive: true })],
      ['moving another store into its place', replace(renameSync)],
      ...(count > 5
        ? [
            [
              'cutting the file in half',
              (store) => truncateSync(store.file, 4096 * Math.floor(statSync(store.file).size / 8192)),
            ],
            ['copying another store over it', replace(copyFileSync)],
          ]
        : [['emptying the write-ahead log', (store) => truncateSync(`${store.file}-wal`)]]),
    ])('%s is warned of once, shows, and loses no later record', async (_, damage) => {
      const { store, log, warnings } = startWriting(count);
      damage(store);
      for (const ticketId of ['a', 'b', 'c']) {
        log.append(deleteEvent({ ticketId }), durable);
      }

      log.close();
      expect(warnings).toEqual([expect.stringMatching(`^Audit records were lost: .* record ${count}\\.`)]);
      expect(listCalls(store.directory, { effect: 'destructive' }).map(({ ticketId }) => ticketId)).toEqual([
        'c',
        'b',
        'a',
      ]);
      expect(() => probeStore({ directory: store.directory, env: {} })).toThrow('records-lost.txt');
      await expect(store.verify()).rejects.toThrow(/^Record \d+ is (missing|signed by)/);
    });

    test.each([
      ['upkeep', (store) => store.tamper('VACUUM; PRAGMA wal_checkpoint(TRUNCATE)')],
      ['deleting the write-ahead log, which is still open', (store) => rmSync(`${store.file}-wal`)],
    ])('%s loses nothing and raises no alarm', async (_, act) => {
      const { store, log, warnings } = startWriting(count);
      act(store);
      log.append(deleteEvent(), durable);

      expect(await store.verify()).toMatchObject({ count: count + 1 });
      expect(warnings).toEqual([]);
    });
  });

  function startWriting(count) {
    const warnings = [];
    const store = createStore({ warn: (message) => warnings.push(message) });
    const log = store.open();
    for (const event of reads(count)) {
      log.append(event, { durable: false });
    }

    return { store, log, warnings };
  }
});

describe('probeStore', () => {
  test('names the store and the key, and adds no record', () => {
    const store = createStore().append(reads(1));
    const [keyId] = store.keys().keys();

    const answer = probeStore({ directory: store.directory, env: {} });
    expect(answer).toBe(`${store.file} is writable, and records are signed with key ${keyId}`);
    expect(store.records()).toHaveLength(1);
  });

  test('throws when the key is unusable, and does not fall back to the default key', () => {
    const { directory } = createStore();

    expect(() => probeStore({ directory, key: 'env:AUDIT_KEY', env: {} })).toThrow('AUDIT_KEY, which is not set');
    expect(existsSync(path.join(directory, 'audit-key.json'))).toBe(false);
  });
});
