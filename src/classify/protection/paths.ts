import { isAbsolute, normalize, resolve, sep } from 'node:path';
import { matchesGlob } from '../../text/glob.ts';
import { expandHome } from '../../machine/machine.ts';
import { readText } from '../../machine/files.ts';
import type { Survey } from '../survey.ts';
import { followLinks } from './links.ts';
import { type Folder, type Location, type Locations, type Protected, splitPath } from './locations.ts';
import { holdsName, listFiles, widen } from './search.ts';

export type Use = {
  access: 'read' | 'write';
  /** It also reaches what is below the path: from the protected file's own folder (`near`), or from any above. */
  depth?: 'near' | 'deep';
  /** Below the path, it reaches only files with names like these. */
  names?: readonly string[];
};

/** Where a path is used, and whether links on this machine count. */
export type PathContext = { cwd: string | undefined; links: boolean; survey: Survey };

// On Windows, `D:name` is relative to another drive's folder.
const leavesFolder = /\.\.|^\w:/;
const anyUse: Use = { access: 'write', depth: 'deep' };
const maximumPathLength = 4096;

/** The protected place that a use of this path touches. The path may hold shell patterns. */
export function findProtected(path: string, use: Use, { cwd, links, survey }: PathContext): Protected | undefined {
  const { locations } = survey;
  const expanded = expandHome(path, locations.home);
  const isRelative = !isAbsolute(expanded);
  const named = findByName(isRelative && cwd ? `${cwd}${sep}${expanded}` : expanded, use, locations);
  if (named || (isRelative && cwd === undefined)) {
    return named ?? findByEnding(path, use, locations);
  }

  // Most paths stay below a folder that has nothing protected in it, and only a link leads out of there.
  const folder = isRelative ? describeFolder(cwd!, survey) : undefined;
  const staysClear = folder?.isClear && !leavesFolder.test(expanded);
  const written = staysClear ? undefined : resolve(cwd ?? sep, expanded);
  const found = written === undefined ? undefined : findLocation(written, use, locations);
  if (found || !links || expanded.length > maximumPathLength) {
    return found;
  }

  const real = followLinks(expanded, survey, folder?.real);
  const isJudged = real === written || (folder?.isClear && real.startsWith(folder.real + sep));
  return isJudged ? undefined : findLocation(real, use, locations);
}

function describeFolder(written: string, survey: Survey): Folder {
  const { locations } = survey;
  if (locations.folder?.written !== written) {
    const real = followLinks(resolve(written), survey);
    const isClear = !findLocation(resolve(written), anyUse, locations) && !findLocation(real, anyUse, locations);
    locations.folder = { written, real, isClear };
  }

  return locations.folder;
}

function findLocation(path: string, use: Use, { all }: Locations): Location | undefined {
  const { depth, names } = use;
  const typed = splitPath(path);
  const patterns = /[*?[]/.test(path) ? typed.map(widen) : undefined;
  return all.find((location) => {
    const { segments, folderDepth, secret } = location;
    const shortest = depth === 'deep' ? 0 : depth === 'near' ? folderDepth : segments.length;
    if ((use.access === 'read' && !secret && !location.secretIf) || typed.length < shortest) {
      return false;
    }

    for (let index = Math.min(typed.length, segments.length) - 1; index >= 0; index--) {
      const own = segments[index]!;
      if (!matchesGlob(typed[index]!, own) && !(patterns && patternFits(patterns[index]!, own))) {
        return false;
      }
    }

    const isSearched = names && typed.length < segments.length;
    return (
      (!isSearched || holdsName(location, names, typed.length >= folderDepth, use.access)) &&
      (use.access === 'write' || isSecret(location))
    );
  });
}

function isSecret(location: Location): boolean {
  const { secretIf } = location;
  return secretIf
    ? listFiles(location).some((file) => new RegExp(secretIf, 'im').test(readText(file) ?? ''))
    : location.secret;
}

// As in a shell, a pattern does not match a leading dot.
function patternFits(pattern: string, name: string): boolean {
  return (
    pattern.includes('*') &&
    (pattern.startsWith('.') || !name.startsWith('.')) &&
    matchesGlob(name.replaceAll('*', ''), pattern)
  );
}

function findByName(path: string, { access, depth, names }: Use, { anywhere }: Locations): Protected | undefined {
  if (anywhere.length === 0) {
    return undefined;
  }

  const typed = splitPath(normalize(path));
  const namesIt = access === 'read' ? isAimedAt : matchesGlob;
  const endsWith = (segments: string[]) =>
    segments.every((own, index) => namesIt(typed.at(index - segments.length) ?? '', own));
  return anywhere.find(({ segments, secret }) => {
    if (!secret && access !== 'write') {
      return false;
    }

    return names
      ? segments.at(-1) !== '*' && names.some((name) => namesIt(name.toLowerCase(), segments.at(-1)!))
      : endsWith(segments) || (depth !== undefined && segments.length > 1 && endsWith(segments.slice(0, -1)));
  });
}

// Such a file could be in any folder, so a pattern counts only if it is aimed at the name: `*.tfstate`, and not `*.json`.
function isAimedAt(typed: string, own: string): boolean {
  return (
    matchesGlob(typed, own) || (/[*?[]/.test(typed) && /[^*.]{5}/.test(widen(typed)) && patternFits(widen(typed), own))
  );
}

/** For a path whose beginning is unknown, or is another user's home. */
export function findByEnding(path: string, { access }: Use, { mentions }: Locations): Protected | undefined {
  const folded = `/${path.toLowerCase().replaceAll('\\', '/')}`;
  return mentions.find(
    ({ names, secret }) => (secret || access === 'write') && folded.endsWith(`/${names.join('/').toLowerCase()}`),
  );
}

/** For code in another language, which may put a path together from its parts. */
export function findMention(code: string, { access }: Use, { mentions }: Locations): Protected | undefined {
  const folded = code.toLowerCase();
  const has = (name: string) =>
    folded.includes(name.toLowerCase()) &&
    new RegExp(`(?<![\\w.)\\]-])${name.replaceAll('.', '\\.')}(?![\\w-])`, 'i').test(code);
  return mentions.find(({ names, secret }) => (secret || access === 'write') && names.every(has));
}
