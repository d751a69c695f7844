import {
  createPrivateKey,
  createPublicKey,
  createSecretKey,
  generateKeyPairSync,
  hkdfSync,
  type KeyObject,
} from 'node:crypto';
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';
import type { Reason } from '../../model/reason.ts';
import { resolveUserPath } from '../../settings/paths.ts';
import { AuditError } from '../error.ts';
import { because } from '../reasons.ts';
import { encodeHeader, type RecordKey } from '../record/jws.ts';
import type { StoreOptions } from '../types.ts';
import { createFileOnce, readKeyText } from './files.ts';
import { publishKey, toDidKey } from './public.ts';

const DEFAULT_KEY_FILE = 'audit-key.json';

export type SigningKey = RecordKey & { keyId: string; digestKey: KeyObject };

/** Reads the configured key, or the default one, made on first use. Its public half is kept for later verification. */
export function loadSigningKey(options: StoreOptions): SigningKey {
  const privateKey = parsePrivateKey(findKey(options));
  const publicKey = createPublicKey(privateKey);
  const keyId = publishKey(options.directory, publicKey);
  const seed = Buffer.from(privateKey.export({ format: 'jwk' }).d ?? '', 'base64url');
  const digestKey = createSecretKey(Buffer.from(hkdfSync('sha256', seed, '', 'cloud-hitl digest', 32)));
  return { privateKey, keyId, digestKey, issuer: toDidKey(publicKey), header: encodeHeader(keyId) };
}

function findKey({ directory, key, env }: StoreOptions): { text: string; source: string | Reason } {
  if (key === undefined) {
    const file = path.join(directory, DEFAULT_KEY_FILE);
    if (!existsSync(file)) {
      createFileOnce(file, JSON.stringify(generateKeyPairSync('ed25519').privateKey.export({ format: 'jwk' })));
    }

    return { text: readKeyText(file), source: file };
  }

  if (key.startsWith('file:')) {
    // The gateway and the CLI start in different folders, and must find the same key.
    const file = resolveUserPath(key.slice('file:'.length), homedir(), directory);
    return { text: readKeyText(file), source: file };
  }

  const name = /^env:(\w+)$/.exec(key)?.[1];
  if (name === undefined) {
    throw new AuditError('badKeySetting');
  }

  const text = env[name];
  if (!text) {
    throw new AuditError('keyNotSet', { name });
  }

  return { text, source: because('variable', { name }) };
}

function parsePrivateKey({ text, source }: { text: string; source: string | Reason }): KeyObject {
  let key: KeyObject;
  try {
    key = createPrivateKey(text.includes('-----BEGIN') ? text : { key: JSON.parse(text), format: 'jwk' });
  } catch {
    // The parser's own message would quote the key.
    throw new AuditError('noPrivateKey', { source });
  }

  if (key.asymmetricKeyType !== 'ed25519') {
    throw new AuditError('wrongKeyType', { source, type: String(key.asymmetricKeyType) });
  }

  return key;
}
