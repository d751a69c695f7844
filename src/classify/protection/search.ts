// A search reaches only the files whose names fit it, so it matters only if a protected file has such a name.
import { basename, dirname, join } from 'node:path';
import { SOME } from '../../shell/programs/text/listings.ts';
import { readFolder } from '../../text/files.ts';
import { matchesGlob } from '../../text/glob.ts';
import type { Location } from './locations.ts';

const mostFiles = 200;

/**
 * Whether a search for these names finds a file of a place. One that starts `inside` the place's own folder is also
 * taken to find a file that is not there now.
 */
export function holdsName(
  location: Location,
  names: readonly string[],
  inside: boolean,
  access: 'read' | 'write',
): boolean {
  // From far above, a sweep by age, size or owner is housekeeping, unless it prints credentials.
  const isSweepHarmless = !inside && (access === 'write' || location.isOwn);
  const isSweep = (name: string) =>
    (access === 'read' || name.startsWith(SOME)) && /^\*+(?:\.[^.]*)?$/.test(toStars(name));
  const patterns = names
    .filter((name) => !isSweepHarmless || !isSweep(name))
    .map((name) => toStars(name.toLowerCase()));
  const fits = (name: string) => patterns.some((pattern) => matchesGlob(name.toLowerCase(), pattern));
  // A search may also find the folder that the files are in, as `-name .tool` or `-path '*tool*'` does.
  const folder = location.segments[location.folderDepth - 1] ?? '';
  const fitsFolder = !inside && patterns.some((pattern) => /\w{3}/.test(pattern) && matchesGlob(folder, pattern));
  const isExpected = inside && fits(location.segments.at(-1)!.replaceAll('*', ''));
  return isExpected || (patterns.length > 0 && listFiles(location).some((file) => fits(basename(file)) || fitsFolder));
}

export function hasWildcard(text: string): boolean {
  return /[*?[]/.test(text);
}

/** As in a shell, a pattern does not match a leading dot. */
export function patternFits(pattern: string, name: string): boolean {
  return (
    pattern.includes('*') &&
    (pattern.startsWith('.') || !name.startsWith('.')) &&
    matchesGlob(name.replaceAll('*', ''), pattern)
  );
}

/** `?`, `[…]` and `{…}` count as `*`. */
export function toStars(pattern: string): string {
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
  return (readFolder(folder) ?? []).filter((name) => name !== 'node_modules').map((name) => join(folder, name));
}
