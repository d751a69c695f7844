import path from 'node:path';
import { countOf } from '../../audit/describe.ts';
import { exportBundle } from '../../audit/export.ts';
import { parseFilters } from '../../audit/filters.ts';
import { publicKeyDirectory } from '../../audit/keys/public.ts';
import { loadSigningKey } from '../../audit/keys/signing.ts';
import type { ManifestBody } from '../../audit/types.ts';
import { VerificationError } from '../../audit/verify/error.ts';
import { escapeInvisible } from '../../text/escape.ts';
import type { CliContext } from '../context.ts';
import { createPaint } from '../style.ts';
import { parseArguments } from '../usage.ts';
import {
  commonOptions,
  filterOptions,
  keyOption,
  requireStore,
  resolveBundle,
  resolveKeys,
  resolveStore,
} from './options.ts';
import { withProgress } from './progress.ts';

const options = { ...commonOptions, ...filterOptions, ...keyOption, config: { type: 'string' } } as const;

export async function runExport(argv: string[], context: CliContext): Promise<number> {
  const { values, positionals } = parseArguments({ args: argv, options, allowPositionals: true });
  const filters = parseFilters(values);
  const file = resolveBundle(positionals, context) ?? path.join(context.cwd, nameBundle());
  const directory = requireStore(resolveStore(values.store, context));
  const signingKey = loadSigningKey({
    directory,
    key: context.loadSettings(values.config).audit.key,
    env: context.env,
  });
  const keys = resolveKeys(values.key, directory, context);

  const manifest = await withProgress(context.stderr, (onProgress) =>
    exportBundle(directory, { file, filters, signingKey, keys, onProgress }),
  ).catch((error: unknown) => {
    throw error instanceof VerificationError ? new Error(`Nothing was exported. ${error.message}`) : error;
  });

  const publicKeys = publicKeyDirectory(directory);
  const paint = createPaint(context.stdout, context.env);
  const lines = [
    paint('bold', `Exported ${countOf(manifest.count, 'record')} to ${file}`),
    ...(manifest.partial ? [paint('yellow', describePartial(manifest))] : []),
    paint([], `To check it on another machine, copy the public keys in ${publicKeys} there and run:`),
    paint([], `  cloud-hitl audit verify BUNDLE --key ${path.basename(publicKeys)}`),
  ];
  context.stdout.write(
    `${values.json ? escapeInvisible(JSON.stringify({ file, publicKeys, manifest })) : lines.join('\n')}\n`,
  );
  return 0;
}

export function describePartial({ filters = {} }: ManifestBody): string {
  const terms = Object.entries(filters)
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => `${name} ${typeof value === 'number' ? new Date(value).toISOString() : value}`);
  return `This export is partial. It holds only the calls that match: ${terms.join(', ')}.`;
}

function nameBundle(): string {
  return `cloud-hitl-audit-${new Date().toISOString().replaceAll(/[-:]|\.\d+/g, '')}.jsonl`;
}
