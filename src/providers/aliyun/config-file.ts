import { readFileSync, type Stats, statSync } from 'node:fs';

export type Profile = Readonly<Record<string, unknown>>;
export type Configuration = { current: string | undefined; profiles: Profile[] };
export type Reading = Configuration | 'missing' | 'unreadable';

const maximumBytes = 4 * 1024 * 1024;
let cached: { path: string; stats: Stats; configuration: Configuration | 'unreadable' } | undefined;

/** Reads the CLI's profiles. No error leaves here, because a JSON error would quote the keys around the fault. */
export function readConfiguration(path: string): Reading {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats) {
      return 'missing';
    }

    if (!stats.isFile() || stats.size > maximumBytes) {
      return 'unreadable';
    }

    if (cached?.path !== path || !isUnchanged(cached.stats, stats)) {
      cached = {
        path,
        stats,
        configuration: toConfiguration(JSON.parse(new TextDecoder().decode(readFileSync(path)))),
      };
    }

    return cached.configuration;
  } catch {
    return 'unreadable';
  }
}

function isUnchanged(before: Stats, now: Stats): boolean {
  return (
    before.ino === now.ino &&
    before.size === now.size &&
    before.mtimeMs === now.mtimeMs &&
    before.ctimeMs === now.ctimeMs
  );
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
