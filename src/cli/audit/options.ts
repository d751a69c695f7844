import { existsSync } from 'node:fs';
import path from 'node:path';
import { FILTER_NAMES, type FilterName } from '../../audit/filters.ts';
import { publicKeyDirectory, readTrustedKeys, type TrustedKeys } from '../../audit/keys/public.ts';
import { storeFile } from '../../audit/store/database.ts';
import type { CliContext } from '../context.ts';
import { UsageError } from '../usage.ts';

export const commonOptions = { store: { type: 'string' }, json: { type: 'boolean' } } as const;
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
    throw new Error(`There is no audit store at ${storeFile(directory)}.`);
  }

  return directory;
}

export function resolveBundle(positionals: string[], context: CliContext): string | undefined {
  if (positionals.length > 1) {
    throw new UsageError(`Expected one bundle file, got ${positionals.length}.`);
  }

  return positionals[0] === undefined ? undefined : path.resolve(context.cwd, positionals[0]);
}

/** The keys given with `--key`, or else those kept beside the store. Never both: naming a key distrusts the rest. */
export function resolveKeys(given: string[] | undefined, directory: string, context: CliContext): TrustedKeys {
  const folder = publicKeyDirectory(directory);
  if (given === undefined && !existsSync(folder)) {
    throw new UsageError(`Expected --key with a public key, since there is none in ${folder}.`);
  }

  return readTrustedKeys(given?.map((file) => path.resolve(context.cwd, file)) ?? [folder]);
}
