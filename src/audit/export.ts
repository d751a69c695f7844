import { createHash } from 'node:crypto';
import { appendFileSync, closeSync, fsyncSync, openSync, rmSync } from 'node:fs';
import type { SigningKey } from './keys/signing.ts';
import { signEntry } from './record/jws.ts';
import { selectVerdicts, type Query } from './store/select.ts';
import { FORMAT } from './store/schema.ts';
import type { Filters, ManifestBody, Position } from './types.ts';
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
    appendFileSync(descriptor, `${signEntry(manifest, options.signingKey).jws}\n`);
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
    const { code } = error as NodeJS.ErrnoException;
    const reason = code === 'EEXIST' ? 'it already exists, and an export never overwrites' : code;
    throw new Error(`Cannot create ${file}: ${reason}.`, { cause: error });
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
    selection: partial ? selectCalls(filters) : undefined,
    copy(jws) {
      appendFileSync(descriptor, `${jws}\n`);
      digest.update(`${jws}\n`);
      count += 1;
    },
  });
  if (first === undefined || last === undefined) {
    throw new Error('The audit store holds no records, so there is nothing to export.');
  }

  return {
    kind: 'manifest',
    sequence: last.sequence,
    previous: last.hash,
    time: new Date().toISOString(),
    format: FORMAT,
    first,
    count,
    digest: `sha256:${digest.digest('hex')}`,
    partial,
    filters: partial ? filters : undefined,
  };
}

// The verdicts that match, with their results and the approvals of their tickets.
function selectCalls(filters: Filters): Query {
  const { sql, values } = selectVerdicts(filters);
  return {
    sql: `WITH matched AS MATERIALIZED (${sql})
      SELECT sequence FROM matched
      UNION ALL SELECT sequence FROM records WHERE kind = 'result' AND parent IN matched
      UNION ALL SELECT sequence FROM records WHERE kind = 'approval' AND ticket IN (
        SELECT ticket FROM records INDEXED BY tickets WHERE ticket IS NOT NULL AND +sequence IN matched
      )`,
    values,
  };
}
