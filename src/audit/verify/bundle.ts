import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { open, stat } from 'node:fs/promises';
import { AuditError, VerificationError } from '../error.ts';
import type { TrustedKeys } from '../keys/public.ts';
import { decodeRecord, hashRecord } from '../record/jws.ts';
import type { ChainLink, ManifestBody, Position } from '../record/types.ts';
import { Chain, type Report, type VerifyOptions } from './chain.ts';
import { checkSignature, checkSignatures } from './signature.ts';

/** The lines and manifest of a bundle. It is not raised for new fields in records, which any release can verify. */
export const BUNDLE_FORMAT = 1;

// Longer than any record.
const MAX_LINE_LENGTH = 128 * 1024;

type Manifest = ManifestBody & Position;

/** Checks an exported bundle, which needs nothing but the public keys. */
export async function verifyBundle(file: string, options: VerifyOptions): Promise<Report> {
  const manifestLine = await readLastLine(file);
  const manifest = decodeManifest(manifestLine);
  const chain = new Chain(options, { allowsGaps: manifest.partial, start: manifest.first });
  const digest = createHash('sha256');

  await checkSignatures(readRecords(file), options.keys, ({ jws }, checked) => {
    chain.add(jws, checked);
    digest.update(`${jws}\n`);
    options.onProgress?.(chain.count, manifest.count);
  });

  // Checked after the records, so that a wrong key is reported for the first record that it fails on.
  const checked = await checkSignature(manifestLine, options.keys);
  if ('fault' in checked) {
    throw new VerificationError('badManifest', { fault: checked.fault });
  }

  const report = chain.finish(manifest.sequence);
  compareWithManifest(report, `sha256:${digest.digest('hex')}`, manifest);
  return { ...report, manifest: { ...manifest, keyId: checked.keyId } };
}

/** The newest record that a file vouches for. The file is a bundle, or just its last line. */
export async function readHead(file: string, keys: TrustedKeys): Promise<ChainLink> {
  const jws = await readLastLine(file);
  const checked = await checkSignature(jws, keys);
  if ('fault' in checked) {
    throw new VerificationError('badHead', { file, fault: checked.fault });
  }

  const { kind, sequence, previous } = checked.record;
  return { sequence, hash: kind === 'manifest' ? String(previous) : hashRecord(jws) };
}

async function readLastLine(file: string): Promise<string> {
  const stats = await stat(file).catch((error: NodeJS.ErrnoException) => {
    throw new AuditError('unreadableBundle', { file, code: String(error.code) }, { cause: error });
  });
  if (!stats.isFile()) {
    throw new AuditError('notAFile', { file });
  }

  const handle = await open(file);
  try {
    const position = Math.max(stats.size - MAX_LINE_LENGTH, 0);
    const { buffer, bytesRead } = await handle.read({ buffer: Buffer.alloc(MAX_LINE_LENGTH), position });
    return buffer.toString('utf8', 0, bytesRead).trim().split('\n').at(-1)?.trim() ?? '';
  } finally {
    await handle.close();
  }
}

function decodeManifest(jws: string): Manifest {
  const record = decodeRecord(jws);
  if (record?.kind !== 'manifest') {
    throw record
      ? new VerificationError('bundleCut', { last: record.sequence, sequence: record.sequence + 1 })
      : new VerificationError('noManifest');
  }

  if (record.format > BUNDLE_FORMAT) {
    throw new AuditError('newerBundle', { known: BUNDLE_FORMAT, format: record.format });
  }

  return record;
}

// Every line but the last, which is the manifest.
async function* readRecords(file: string): AsyncGenerator<{ jws: string }> {
  let held = '';
  for await (const line of readLines(file)) {
    const jws = line.trim();
    if (held && jws) {
      yield { jws: held };
    }

    held = jws || held;
  }
}

// Unlike `readline`, this holds little however long a line is. What it gives of such a line then fails as a record.
async function* readLines(file: string): AsyncGenerator<string> {
  let rest = '';
  for await (const chunk of createReadStream(file, 'utf8')) {
    const lines = `${rest}${chunk}`.split('\n');
    rest = lines.pop() ?? '';
    yield* lines;
    if (rest.length > MAX_LINE_LENGTH) {
      yield rest;
      rest = '';
    }
  }

  yield rest;
}

function compareWithManifest(report: Report, digest: string, manifest: Manifest): void {
  const next = manifest.first + report.count;
  if (!manifest.partial && next <= manifest.sequence) {
    throw new VerificationError('shortOfManifest', { sequence: next, last: manifest.sequence });
  }

  if (digest !== manifest.digest) {
    throw new VerificationError('otherRecords', { listed: manifest.count, held: report.count });
  }
}
