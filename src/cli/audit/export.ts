import path from 'node:path';
import { VerificationError } from '../../audit/error.ts';
import { exportBundle } from '../../audit/export.ts';
import { parseFilters } from '../../audit/filters.ts';
import { publicKeyDirectory } from '../../audit/keys/public.ts';
import { loadSigningKey } from '../../audit/keys/signing.ts';
import type { ManifestBody } from '../../audit/record/types.ts';
import { say } from '../../model/reason.ts';
import { escapeInvisible } from '../../text/escape.ts';
import type { CliContext } from '../context.ts';
import { createPaint } from '../style.ts';
import { parseArguments } from '../usage.ts';
import {
  commonOptions,
  filterOptions,
  keyOption,
  type Audience,
  requireStore,
  resolveBundle,
  resolveKeys,
  resolveStore,
} from './options.ts';
import { withProgress } from './progress.ts';
import type { Words } from './words.ts';

const options = { ...commonOptions, ...filterOptions, ...keyOption } as const;

export async function runExport(argv: string[], context: CliContext, { words, settings }: Audience): Promise<number> {
  const { values, positionals } = parseArguments({ args: argv, options, allowPositionals: true });
  const filters = parseFilters(values);
  const file = resolveBundle(positionals, context, words) ?? path.join(context.cwd, nameBundle());
  const directory = requireStore(resolveStore(values.store, context));
  const signingKey = loadSigningKey({
    directory,
    key: (settings ?? context.loadSettings()).audit.key,
    env: context.env,
  });
  const keys = resolveKeys(values.key, directory, context, words);

  const manifest = await withProgress(context.stderr, words, (onProgress) =>
    exportBundle(directory, { file, filters, signingKey, keys, onProgress }),
  ).catch((error: unknown) => {
    throw error instanceof VerificationError ? new Error(words.notExported + say(error.why, words.language)) : error;
  });

  const publicKeys = publicKeyDirectory(directory);
  const paint = createPaint(context.stdout, context.env);
  const lines = [
    paint('bold', words.exported(manifest.count, file)),
    ...(manifest.partial ? [paint('yellow', describePartial(manifest, words))] : []),
    paint([], words.checkElsewhere(publicKeys)),
    paint([], `  cloud-hitl audit verify BUNDLE --key ${path.basename(publicKeys)}`),
  ];
  context.stdout.write(
    `${values.json ? escapeInvisible(JSON.stringify({ file, publicKeys, manifest })) : lines.join('\n')}\n`,
  );
  return 0;
}

export function describePartial({ filters = {} }: ManifestBody, words: Words): string {
  const terms = Object.entries(filters)
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => `${name} ${typeof value === 'number' ? new Date(value).toISOString() : value}`);
  return words.partial(terms.join(', '));
}

function nameBundle(): string {
  return `cloud-hitl-audit-${new Date().toISOString().replaceAll(/[-:]|\.\d+/g, '')}.jsonl`;
}
