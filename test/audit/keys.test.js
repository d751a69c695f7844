import { generateKeyPairSync } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { readTrustedKeys } from '../../src/audit/keys/public.ts';
import { createKey, createStore, reads } from './helpers/store.js';

const { privateKey, publicKey, pem, options } = createKey();
const jwk = JSON.stringify(privateKey.export({ format: 'jwk' }), null, 2);
const asOnWindows = (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`;

test.each([
  ['PEM', pem],
  ['JWK', jwk],
  ['PEM saved on Windows', asOnWindows(pem)],
  ['JWK saved on Windows', asOnWindows(jwk)],
])('a key file may be %s', async (_, text) => {
  const store = createStore();
  const keyFile = save(store, 'key', text);
  store.append(reads(1), { key: `file:${keyFile}` });

  const keys = readTrustedKeys([save(store, 'public', publicKey.export({ format: 'pem', type: 'spki' }))]);
  expect(await store.verify({ keys })).toMatchObject({ count: 1 });
  expect(existsSync(path.join(store.directory, 'audit-key.json'))).toBe(false);
});

test("a relative key file is found from the store's folder", () => {
  const store = createStore();
  save(store, 'key', pem);

  expect(store.append(reads(1), { key: 'file:../key' }).records()).toHaveLength(1);
});

test('only the public half of a key is kept beside the store', () => {
  const [{ file }] = createStore(options).append(reads(1)).keys().values();

  expect(JSON.parse(readFileSync(file))).toEqual({
    ...publicKey.export({ format: 'jwk' }),
    kid: path.basename(file, '.json'),
  });
});

test('a changed or lost key leaves older records valid, and the report says which key signed what', async () => {
  const store = createStore().append(reads(2));
  rmSync(path.join(store.directory, 'audit-key.json'));
  store.append(reads(1)).append(reads(3), options);

  const { keys } = await store.verify();
  expect(keys.toSorted((first, second) => first.first - second.first)).toMatchObject([
    { count: 2, first: 1, last: 2 },
    { count: 1, first: 3, last: 3 },
    { count: 3, first: 4, last: 6 },
  ]);
});

test.each([
  ['env:MISSING', {}, 'the environment variable MISSING, which is not set'],
  [
    'env:KEY',
    { KEY: '{"d": topsecret}' },
    'as JWK or PEM, in the environment variable KEY, but it holds something else',
  ],
  ['env:KEY', { KEY: publicKey.export({ format: 'pem', type: 'spki' }) }, 'but it holds something else'],
  ['env:KEY', { KEY: JSON.stringify(generateKeyPairSync('ed448').privateKey.export({ format: 'jwk' })) }, 'is ed448'],
  ['file:absent.pem', {}, 'absent.pem (ENOENT)'],
  ['env:{"d":"topsecret"}', {}, 'Expected audit.key to be "file:" and a path, or "env:"'],
])('the unusable key %s is an error that does not quote it', (key, env, message) => {
  const append = () => createStore({ key, env }).append(reads(1));

  expect(append).toThrow(message);
  expect(append).not.toThrow('topsecret');
});

test('a damaged default key is never replaced silently', () => {
  const store = createStore();
  mkdirSync(store.directory);
  const file = save(store, 'cloud-hitl/audit-key.json', '{');

  expect(() => store.append(reads(1))).toThrow(`in ${file}, but it holds something else`);
  expect(readFileSync(file, 'utf8')).toBe('{');
});

test('a key set gives all of its keys, named by their thumbprints and not by their own claim', () => {
  // The example in RFC 8037, appendix A.
  const known = { kty: 'OKP', crv: 'Ed25519', x: '11qYAYKxCrfVS_7TyWQHOg7hcvPapiMlrwIaaPcHURo', kid: 'any' };
  const file = save(createStore(), 'set', JSON.stringify({ keys: [known, publicKey.export({ format: 'jwk' })] }));

  expect([...readTrustedKeys([file]).keys()]).toEqual([
    'kPrK_qmxVWaYVA9wwBF6Iuo3vVzz7TxHCTwXBygrS4k',
    expect.any(String),
  ]);
});

test('a file with no public key is an error that names it', () => {
  const file = save(createStore(), 'notes', 'hello');
  expect(() => readTrustedKeys([file])).toThrow(`in ${file}, but it holds none`);
});

function save({ root }, name, text) {
  const file = path.join(root, name);
  writeFileSync(file, text);
  return file;
}
