import { type Machine, resolvePath } from '../../machine/machine.ts';
import { isRecord } from '../../model/record.ts';
import { createFileReader, type Parsed } from '../../text/files.ts';

export type Profile = Readonly<Record<string, unknown>>;

type Configuration = { current: string | undefined; profiles: Profile[]; secrets: string[] };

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

  const secrets = profiles.flatMap((profile) => secretFields.flatMap((name) => textField(profile, name) ?? []));
  return { current: textField(data as Profile, 'current'), profiles, secrets };
});

/** The CLI's profiles. */
export function readConfiguration(machine: Machine): Parsed<Configuration> {
  return machine.loadStored(configurationPath(machine), readFile);
}

export function configurationPath({ home }: Machine): string {
  return resolvePath(home, '.aliyun/config.json');
}

export function listStoredSecrets(machine: Machine): string[] {
  const configuration = readConfiguration(machine);
  return typeof configuration === 'string' ? [] : configuration.secrets;
}

/** A field's text. The CLI writes an empty string for one that is not set. */
export function textField(record: Profile | undefined, name: string): string | undefined {
  const value = record?.[name];
  return typeof value === 'string' && value !== '' ? value : undefined;
}
