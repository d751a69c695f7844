import { createPublicKey, hash, type JsonWebKey, type KeyObject } from 'node:crypto';
import { existsSync, readdirSync, statSync } from 'node:fs';
import path from 'node:path';
import { AuditError } from '../error.ts';
import { createFileOnce, readKeyText } from './files.ts';

const BASE_58 = '123456789ABCDEFGHJKLMNPQRSTUVWXYZabcdefghijkmnopqrstuvwxyz';
const ED25519_MULTICODEC = 'ed01';

/** Public keys by thumbprint, with the file that each came from. */
export type TrustedKeys = Map<string, { key: KeyObject; file: string }>;

/** Kept outside the database, so that being able to write records is not enough to be trusted. */
export function publicKeyDirectory(directory: string): string {
  return path.join(directory, 'public-keys');
}

/** Keeps the key for when its private half has been replaced or lost, and returns its id. */
export function publishKey(directory: string, key: KeyObject): string {
  const keyId = thumbprint(key);
  const file = path.join(publicKeyDirectory(directory), `${keyId}.json`);
  if (!existsSync(file)) {
    createFileOnce(file, JSON.stringify({ ...key.export({ format: 'jwk' }), kid: keyId }));
  }

  return keyId;
}

/** Each location is a JWK, JWKS or PEM file, or a folder of them. */
export function readTrustedKeys(locations: readonly string[]): TrustedKeys {
  const keys: TrustedKeys = new Map();
  for (const file of locations.flatMap((location) => listKeyFiles(location))) {
    for (const key of parsePublicKeys(readKeyText(file), file)) {
      keys.set(thumbprint(key), { key, file });
    }
  }

  return keys;
}

export function toDidKey(key: KeyObject): string {
  const bytes = Buffer.from(key.export({ format: 'jwk' }).x ?? '', 'base64url');
  let digits = '';
  for (let rest = BigInt(`0x${ED25519_MULTICODEC}${bytes.toString('hex')}`); rest > 0n; rest /= 58n) {
    digits = BASE_58[Number(rest % 58n)] + digits;
  }

  return `did:key:z${digits}`;
}

// RFC 7638. It is always computed: a key file's own `kid` could claim to be any key.
function thumbprint(key: KeyObject): string {
  const { crv, kty, x } = key.export({ format: 'jwk' });
  return hash('sha256', JSON.stringify({ crv, kty, x }), 'base64url');
}

function listKeyFiles(location: string): string[] {
  if (!statSync(location, { throwIfNoEntry: false })?.isDirectory()) {
    return [location];
  }

  return readdirSync(location)
    .filter((name) => /^[^.].*\.(json|jwks?|pem)$/i.test(name))
    .map((name) => path.join(location, name));
}

function parsePublicKeys(text: string, file: string): KeyObject[] {
  let keys: KeyObject[] = [];
  try {
    keys = text.includes('-----BEGIN') ? [createPublicKey(text)] : parseJsonKeys(JSON.parse(text));
  } catch {
    // The parser's own message could quote a private key that was given by mistake.
  }

  keys = keys.filter((key) => key.asymmetricKeyType === 'ed25519');
  if (keys.length === 0) {
    throw new AuditError('noPublicKey', { file });
  }

  return keys;
}

function parseJsonKeys(json: JsonWebKey & { keys?: JsonWebKey[] }): KeyObject[] {
  return (json.keys ?? [json]).map((key) => createPublicKey({ key, format: 'jwk' }));
}
