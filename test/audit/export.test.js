import { existsSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { exportBundle } from '../../src/audit/export.ts';
import { loadSigningKey } from '../../src/audit/keys/signing.ts';
import { decodeRecord } from '../../src/audit/record/jws.ts';
import { readHead, verifyBundle } from '../../src/audit/verify/bundle.ts';
import { approvalEvent, deleteEvent, resultEvent, verdictEvent } from './helpers/events.js';
import { createStore, editRecord, reads, setClock } from './helpers/store.js';

const EVENTS = [verdictEvent(), resultEvent(), deleteEvent(), approvalEvent(), resultEvent(), verdictEvent()];

describe('a whole export', () => {
  test("is a private file of the store's records and a manifest, and verifies", async () => {
    const { store, file, lines, verify } = await createBundle();

    expect(lines.slice(0, -1)).toEqual(store.records());
    expect(statSync(file).mode & 0o777).toBe(0o600);
    expect(await verify(lines)).toMatchObject({ count: 6, manifest: { partial: false, count: 6 } });
  });

  test('verifies after an editor added a byte order mark, CRLF and blank lines', async () => {
    const { lines, verify } = await createBundle();
    expect(await verify(['\uFEFF', ...lines.map((line) => `${line}\r`), '\r', ''])).toMatchObject({ count: 6 });
  });

  test.each([
    ['an edit', (lines) => lines.with(3, editRecord(lines[3], 'operator', 'x')), 'Record 4 was changed'],
    ['a line of junk', (lines) => lines.with(0, 'junk'), 'Record 1 is not a signed audit record'],
    ['an endless line', (lines) => lines.with(1, 'x'.repeat(5_000_000)), 'Record 2 is not a signed audit record'],
    ['a removal', (lines) => lines.toSpliced(2, 1), 'Record 3 is missing'],
    ['removal of the first', (lines) => lines.slice(1), 'Record 1 is missing'],
    ['removal of the last', (lines) => lines.toSpliced(5, 1), 'Record 6 is missing'],
    ['removal of all', (lines) => lines.slice(-1), 'Record 1 is missing'],
    ['a swap', (lines) => lines.with(2, lines[3]).with(3, lines[2]), 'Record 3 is missing or out of order'],
    ['a swap of the first', (lines) => lines.with(0, lines[1]).with(1, lines[0]), 'Record 1 is missing or out of'],
    ['a cut tail', (lines) => lines.slice(0, 4), 'The bundle was cut after record 4'],
    ['a cut inside a line', (lines) => [lines[0], lines[1].slice(0, 300)], 'cut short or is not a bundle'],
    ['a second manifest', (lines) => [...lines, lines[6]], 'a manifest is in its place'],
    ['an edited manifest', (lines) => lines.with(6, editRecord(lines[6], 'false', 'true')), 'manifest was changed'],
    ['an empty file', () => [], 'cut short or is not a bundle'],
  ])('fails on %s', async (_, change, message) => {
    const { lines, verify } = await createBundle();
    await expect(verify(change(lines))).rejects.toThrow(message);
  });

  test('fails with the wrong key, naming the first record', async () => {
    const { file } = await createBundle();
    const keys = createStore().append(reads(1)).keys();

    await expect(verifyBundle(file, { keys })).rejects.toThrow(/^Record 1 is signed by key .* not among the trusted/);
  });

  test('verifies when records are as large as they can be', async () => {
    const store = createStore().append(
      ['a', '删', '\0'].map((letter) => verdictEvent({ command: letter.repeat(59_000) })),
    );
    const { lines, verify } = await createBundle({ store });

    expect(await verify(lines)).toMatchObject({ count: 3 });
  });

  test('verifies after retention', async () => {
    setClock('2026-01-01');
    const store = createStore({ retentionDays: 1 }).append(reads(3));
    setClock('2026-02-01');
    const { lines, verify } = await createBundle({ store: store.append(reads(1)) });

    expect(await verify(lines)).toMatchObject({ first: 4, checkpoint: { removed: { sequence: 3 } } });
  });
});

describe('a filtered export', () => {
  const filters = { decision: 'ask' };

  test('holds whole calls, and says under its signature that it is partial', async () => {
    const { lines, verify } = await createBundle({ filters });

    expect(lines.slice(0, -1).map((jws) => decodeRecord(jws).sequence)).toEqual([3, 4, 5]);
    expect(await verify(lines)).toMatchObject({ count: 3, manifest: { partial: true, filters } });
  });

  test('verifies when nothing matched', async () => {
    const { lines, verify } = await createBundle({ filters: { decision: 'deny' } });
    expect(await verify(lines)).toMatchObject({ count: 0, manifest: { partial: true } });
  });

  test('fails when a record is removed, or a genuine one is added', async () => {
    const { store, lines, verify } = await createBundle({ filters });

    await expect(verify(lines.toSpliced(1, 1))).rejects.toThrow('the manifest lists 3 and the bundle holds 2');
    await expect(verify([store.records()[0], ...lines])).rejects.toThrow('not the records that were exported');
  });

  test('is refused, leaving no file, when a column was changed to hide a call from it', async () => {
    const store = createStore().append(EVENTS);
    store.tamper(`UPDATE calls SET decision = 'allow' WHERE sequence = 3`);

    await expect(createBundle({ store, filters })).rejects.toThrow('Record 3 is filed wrongly');
    expect(existsSync(path.join(store.root, 'bundle.jsonl'))).toBe(false);
  });
});

describe('the signed head', () => {
  test.each([undefined, { decision: 'deny' }])('of an export with filters %j is the newest record', async (filters) => {
    const { store, file } = await createBundle({ filters });
    const { sequence, hash } = (await store.verify()).last;

    expect(await readHead(file, store.keys())).toEqual({ sequence, hash });
  });

  test('shows that a bundle is older than it should be', async () => {
    const { store, file } = await createBundle();
    const { last: head } = await store.append(reads(1)).verify();

    await expect(verifyBundle(file, { keys: store.keys(), head })).rejects.toThrow('Record 7 is missing');
  });

  test('is not believed unless its signature is good', async () => {
    const { store, file, lines } = await createBundle();
    writeFileSync(file, editRecord(lines[6], '"sequence":6', '"sequence":2'));

    await expect(readHead(file, store.keys())).rejects.toThrow('was changed after it was signed');
  });
});

test('an export never overwrites a file', async () => {
  const { store, file } = await createBundle();
  writeFileSync(file, 'precious');

  await expect(createBundle({ store })).rejects.toThrow('it already exists');
  expect(readFileSync(file, 'utf8')).toBe('precious');
});

async function createBundle({ store = createStore().append(EVENTS), filters } = {}) {
  const file = path.join(store.root, 'bundle.jsonl');
  const signingKey = loadSigningKey({ directory: store.directory, env: {} });
  await exportBundle(store.directory, { file, filters, signingKey, keys: store.keys() });

  const verify = (lines) => {
    writeFileSync(file, lines.join('\n'));
    return verifyBundle(file, { keys: store.keys() });
  };

  return { store, file, verify, lines: readFileSync(file, 'utf8').trim().split('\n') };
}
