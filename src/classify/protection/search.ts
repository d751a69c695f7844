// A search reaches only the files whose names fit it, so it matters only if a protected file has such a name.
import { readdirSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { matchesGlob } from '../../text/glob.ts';
import type { Location } from './locations.ts';

const mostFiles = 200;

/**
 * Whether a place has a file with one of these names. A search that starts `inside` the place's own folder is also
 * taken to find a file that is not there now.
 */
export function holdsName(location: Location, names: readonly string[], inside: boolean): boolean {
  const fits = (name: string) => names.some((pattern) => matchesGlob(name.toLowerCase(), widen(pattern.toLowerCase())));
  return (
    (inside && fits(location.segments.at(-1)!.replaceAll('*', ''))) ||
    listFiles(location).some((file) => fits(basename(file)))
  );
}

/** `?`, `[…]` and `{…}` count as `*`. */
export function widen(pattern: string): string {
  return pattern.replaceAll(/\?|\[[^[\]]*\]|\{[^{}]*\}/g, '*');
}

/** The files at a place, and the first of those below it. */
export function listFiles(location: Location): string[] {
  if (!location.files) {
    const folder = dirname(location.path);
    const found = list(folder).filter((file) => matchesGlob(basename(file), basename(location.path)));
    for (const file of found) {
      found.push(...(found.length < mostFiles ? list(file) : []));
    }

    location.files = found;
  }

  return location.files;
}

function list(folder: string): string[] {
  try {
    return readdirSync(folder)
      .filter((name) => name !== 'node_modules')
      .map((name) => join(folder, name));
  } catch {
    // It is a file, or it is missing.
    return [];
  }
}
