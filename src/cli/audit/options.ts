import { existsSync } from 'node:fs';
import path from 'node:path';
import { AuditError } from '../../audit/error.ts';
import { FILTER_NAMES, type FilterName } from '../../audit/filters.ts';
import { publicKeyDirectory, readTrustedKeys, type TrustedKeys } from '../../audit/keys/public.ts';
import { storeFile } from '../../audit/store/database.ts';
import type { Settings } from '../../settings/schema.ts';
import type { CliContext } from '../context.ts';
import { UsageError } from '../usage.ts';
import type { Words } from './words.ts';

/** `settings` is absent when those of the installation cannot be loaded. */
export type Audience = { words: Words; settings?: Settings };

export const commonOptions = {
  store: { type: 'string' },
  config: { type: 'string' },
  json: { type: 'boolean' },
} as const;
export const keyOption = { key: { type: 'string', multiple: true } } as const;
export const filterOptions = Object.fromEntries(FILTER_NAMES.map((name) => [name, { type: 'string' }])) as Record<
  FilterName,
  { type: 'string' }
>;

export function resolveStore(given: string | undefined, context: CliContext): string {
  return given === undefined ? context.dataDirectory : requireStore(path.resolve(context.cwd, given));
}

export function requireStore(directory: string): string {
  if (!existsSync(storeFile(directory))) {
    throw new AuditError('noStore', { file: storeFile(directory) });
  }

  return directory;
}

export function resolveBundle(positionals: string[], context: CliContext, words: Words): string | undefined {
  if (positionals.length > 1) {
    throw new UsageError(words.oneBundle(positionals.length));
  }

  return positionals[0] === undefined ? undefined : path.resolve(context.cwd, positionals[0]);
}

/** The keys given with `--key`, or else those kept beside the store. Never both: naming a key distrusts the rest. */
export function resolveKeys(
  given: string[] | undefined,
  directory: string,
  context: CliContext,
  words: Words,
): TrustedKeys {
  const folder = publicKeyDirectory(directory);
  if (given === undefined && !existsSync(folder)) {
    throw new UsageError(words.noKey(folder));
  }

  return readTrustedKeys(given?.map((file) => path.resolve(context.cwd, file)) ?? [folder]);
}
