import { generateKeyPairSync } from 'node:crypto';
import { cpSync, rmSync } from 'node:fs';
import path from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { onTestFinished, vi } from 'vitest';
import { publicKeyDirectory, readTrustedKeys } from '../../../src/audit/keys/public.ts';
import { openAuditLog } from '../../../src/audit/log.ts';
import { decodeRecord } from '../../../src/audit/record/jws.ts';
import { storeFile } from '../../../src/audit/store/database.ts';
import { LAYOUTS, RECORD_COLUMNS } from '../../../src/audit/store/formats.ts';
import { verifyStore } from '../../../src/audit/verify/store.ts';
import { createFolder } from '../../helpers/folder.js';
import { verdictEvent } from './events.js';

export const DAY = 86_400_000;

/** A store in a scratch folder that is removed after the test. Nothing is on disk until the first append. */
export function createStore(options = {}) {
  const root = createFolder();
  const directory = path.join(root, 'cloud-hitl');
  const file = storeFile(directory);
  onTestFinished(() => rmSync(root, { recursive: true, force: true }));

  const store = {
    root,
    directory,
    file,
    open(overrides) {
      const log = openAuditLog({ directory, env: {}, ...options, ...overrides });
      onTestFinished(() => log.close());
      return log;
    },
    /** Appends as one run of the gateway would. */
    append(events, overrides) {
      const log = store.open(overrides);
      for (const event of events) {
        log.append(event, { durable: false });
      }

      log.close();
      return store;
    },
    /** Runs SQL behind the log's back. */
    tamper: (sql) => withDatabase(file, (database) => database.exec(sql)),
    query: (sql) => withDatabase(file, (database) => database.prepare(sql).all()),
    records: () => store.query('SELECT jws FROM records ORDER BY sequence').map((row) => row.jws),
    entries: () => store.records().map((jws) => decodeRecord(jws)),
    keys: () => readTrustedKeys([publicKeyDirectory(directory)]),
    verify: ({ keys = store.keys(), ...rest } = {}) => verifyStore(directory, { keys, ...rest }),
  };
  return store;
}

export const RELEASED = path.join(import.meta.dirname, '../fixtures/release-0.1.0');

/** A copy of the store that the first release's own gate wrote. */
export function copyReleasedStore(options) {
  const store = createStore(options);
  cpSync(RELEASED, store.directory, { recursive: true });
  return store;
}

/** Makes the store one of format 1, as if the first release had kept these records. */
export function downgrade(store) {
  store.tamper(`DROP TABLE calls; DROP TABLE unfinished; DROP INDEX results; DROP INDEX tickets;
    ALTER TABLE records RENAME TO kept; ${Object.values(LAYOUTS[0]).join(';')};
    INSERT INTO records (${RECORD_COLUMNS}, jws) SELECT * FROM kept; DROP TABLE kept; PRAGMA user_version = 1`);
  return store;
}

export function reads(count) {
  return Array.from({ length: count }, (_, index) => verdictEvent({ toolCallId: `call_${index}` }));
}

export function setClock(time) {
  const clock = vi.spyOn(Date, 'now').mockReturnValue(new Date(time).getTime());
  onTestFinished(() => clock.mockRestore());
}

export function createKey() {
  const { privateKey, publicKey } = generateKeyPairSync('ed25519');
  const pem = privateKey.export({ format: 'pem', type: 'pkcs8' });
  return { privateKey, publicKey, pem, options: { key: 'env:AUDIT_KEY', env: { AUDIT_KEY: pem } } };
}

export function readClaims(jws) {
  return JSON.parse(Buffer.from(jws.split('.')[1], 'base64url'));
}

/** The record with text replaced in its claims, and its old signature. */
export function editRecord(jws, from, to) {
  const [header, claims, signature] = jws.split('.');
  const edited = Buffer.from(claims, 'base64url').toString().replaceAll(from, to);
  return [header, Buffer.from(edited).toString('base64url'), signature].join('.');
}

function withDatabase(file, use) {
  const database = new DatabaseSync(file, { defensive: false });
  try {
    return use(database);
  } finally {
    database.close();
  }
}
