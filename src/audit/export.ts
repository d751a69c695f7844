import { createHash } from 'node:crypto';
import { appendFileSync, closeSync, fsyncSync, openSync, rmSync } from 'node:fs';
import { AuditError } from './error.ts';
import type { SigningKey } from './keys/signing.ts';
import { signRecord } from './record/jws.ts';
import type { ManifestBody, Position } from './record/types.ts';
import type { Filters } from './types.ts';
import { BUNDLE_FORMAT } from './verify/bundle.ts';
import type { VerifyOptions } from './verify/chain.ts';
import { verifyStore } from './verify/store.ts';

export type ExportOptions = VerifyOptions & { file: string; filters?: Filters; signingKey: SigningKey };

/**
 * Writes a new file of records, one JWS a line, and a signed manifest as its last line.
 *
 * The whole store is verified on the way, even for a filtered export: the manifest must never vouch for a forgery.
 */
export async function exportBundle(directory: string, options: ExportOptions): Promise<ManifestBody & Position> {
  const descriptor = createNewFile(options.file);
  try {
    const manifest = await copyRecords(directory, descriptor, options);
    appendFileSync(descriptor, `${signRecord(manifest, options.signingKey).jws}\n`);
    fsyncSync(descriptor);
    return manifest;
  } catch (error) {
    rmSync(options.file, { force: true });
    throw error;
  } finally {
    closeSync(descriptor);
  }
}

function createNewFile(file: string): number {
  try {
    return openSync(file, 'wx', 0o600);
  } catch (error) {
    const { code = '' } = error as NodeJS.ErrnoException;
    throw new AuditError(code === 'EEXIST' ? 'bundleExists' : 'cannotCreate', { file, code }, { cause: error });
  }
}

async function copyRecords(
  directory: string,
  descriptor: number,
  options: ExportOptions,
): Promise<ManifestBody & Position> {
  const { filters = {} } = options;
  const partial = Object.values(filters).some((value) => value !== undefined);
  const digest = createHash('sha256');
  let count = 0;

  const { first, last } = await verifyStore(directory, options, {
    filters: partial ? filters : undefined,
    copy(jws) {
      appendFileSync(descriptor, `${jws}\n`);
      digest.update(`${jws}\n`);
      count += 1;
    },
  });
  if (first === undefined || last === undefined) {
    throw new AuditError('nothingToExport');
  }

  return {
    kind: 'manifest',
    sequence: last.sequence,
    previous: last.hash,
    time: new Date().toISOString(),
    format: BUNDLE_FORMAT,
    first,
    count,
    digest: `sha256:${digest.digest('hex')}`,
    partial,
    filters: partial ? filters : undefined,
  };
}
