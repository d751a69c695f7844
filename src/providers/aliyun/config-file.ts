import path from 'node:path';
import { createFileReader, type Parsed } from '../../machine/files.ts';
import type { Machine } from '../../machine/machine.ts';
import { isRecord } from '../../model/record.ts';

export type Profile = Readonly<Record<string, unknown>>;

type Configuration = { current: string | undefined; profiles: Profile[] };

const secretFields = [
  'access_key_secret',
  'sts_token',
  'private_key',
  'access_token',
  'oauth_access_token',
  'oauth_refresh_token',
  'bearer_token',
];

const readFile = createFileReader((text): Configuration => {
  const data: unknown = JSON.parse(text);
  const profiles = isRecord(data) ? (data.profiles ?? []) : undefined;
  if (!Array.isArray(profiles) || !profiles.every(isRecord)) {
    throw new TypeError('Expected a list of profiles.');
  }

  return { current: textField(data as Profile, 'current'), profiles };
});

/** The CLI's profiles. */
export function readConfiguration(machine: Machine): Parsed<Configuration> {
  return readFile(configurationPath(machine));
}

export function configurationPath({ home }: Machine): string {
  return path.join(home, '.aliyun/config.json');
}

export function listStoredSecrets(machine: Machine): string[] {
  const configuration = readConfiguration(machine);
  const profiles = typeof configuration === 'string' ? [] : configuration.profiles;
  return profiles.flatMap((profile) => secretFields.flatMap((name) => textField(profile, name) ?? []));
}

/** A field's text. The CLI writes an empty string for one that is not set. */
export function textField(record: Profile | undefined, name: string): string | undefined {
  const value = record?.[name];
  return typeof value === 'string' && value !== '' ? value : undefined;
}
