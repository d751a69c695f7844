import { hash, sign, type KeyObject } from 'node:crypto';
import { RECORD_GROUP, serialiseClaims } from './claims.ts';
import { fitRecord } from './fit.ts';
import type { AuditRecord } from './types.ts';

export type RecordKey = { privateKey: KeyObject; issuer: string; header: string };

/** Signs the record. The one that comes back is what was signed, which may be shorter. */
export function signRecord(unfitted: AuditRecord, key: RecordKey): { record: AuditRecord; jws: string } {
  const { record, json } = fitRecord(unfitted);
  const claims = Buffer.from(serialiseClaims(record, json, key.issuer)).toString('base64url');
  const signed = `${key.header}.${claims}`;
  const signature = sign(null, Buffer.from(signed, 'latin1'), key.privateKey).toString('base64url');
  return { record, jws: `${signed}.${signature}` };
}

export function encodeHeader(keyId: string): string {
  const header = { alg: 'EdDSA', kid: keyId, typ: 'interaction-record+jwt' };
  return Buffer.from(JSON.stringify(header)).toString('base64url');
}

export function hashRecord(jws: string): string {
  return `sha256:${hash('sha256', jws)}`;
}

/** Reads a record without checking its signature. Anything else gives `undefined`. */
export function decodeRecord(jws: string): AuditRecord | undefined {
  const record = decodePart(jws, 1)?.extensions?.[RECORD_GROUP];
  return Number.isSafeInteger(record?.sequence) ? record : undefined;
}

export function decodeKeyId(jws: string): string | undefined {
  const keyId = decodePart(jws, 0)?.kid;
  return typeof keyId === 'string' ? keyId : undefined;
}

export function splitSignature(jws: string): { signed: Buffer; signature: Buffer } {
  const end = jws.lastIndexOf('.');
  const text = jws.slice(end + 1);
  const signature = Buffer.from(text, 'base64url');
  // Base64 has several spellings of the same bytes, and another spelling is an edit: it changes the record's hash.
  const isCanonical = signature.toString('base64url') === text;
  return { signed: Buffer.from(jws.slice(0, end)), signature: isCanonical ? signature : Buffer.alloc(0) };
}

function decodePart(jws: string, index: number) {
  try {
    return JSON.parse(Buffer.from(jws.split('.', 2)[index] ?? '', 'base64url').toString());
  } catch {
    return undefined;
  }
}
