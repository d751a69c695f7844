import { readFileSync, statSync } from 'node:fs';

export type Profile = Readonly<Record<string, unknown>>;
export type Configuration = { current: string | undefined; profiles: Profile[] };

const maximumBytes = 4 * 1024 * 1024;
let cached: { stamp: string; configuration: Configuration | 'unreadable' } | undefined;

/** Reads the CLI's profiles. No error leaves here, because a JSON error would quote the keys around the fault. */
export function readConfiguration(path: string): Configuration | 'missing' | 'unreadable' {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats) {
      return 'missing';
    }

    if (!stats.isFile() || stats.size > maximumBytes) {
      return 'unreadable';
    }

    const stamp = `${path} ${stats.ino} ${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}`;
    if (cached?.stamp !== stamp) {
      cached = { stamp, configuration: toConfiguration(JSON.parse(new TextDecoder().decode(readFileSync(path)))) };
    }

    return cached.configuration;
  } catch {
    return 'unreadable';
  }
}

function toConfiguration(data: unknown): Configuration | 'unreadable' {
  if (!isRecord(data)) {
    return 'unreadable';
  }

  const profiles = data.profiles ?? [];
  return Array.isArray(profiles) && profiles.every(isRecord)
    ? { current: textField(data, 'current'), profiles }
    : 'unreadable';
}

function isRecord(value: unknown): value is Profile {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** A field's text. The CLI writes an empty string for one that is not set. */
export function textField(record: Profile | undefined, name: string): string | undefined {
  const value = record?.[name];
  return typeof value === 'string' && value !== '' ? value : undefined;
}
