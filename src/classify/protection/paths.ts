import { isAbsolute, normalize, resolve } from 'node:path';
import { expandHome, resolvePath } from '../../machine/machine.ts';
import { readText } from '../../text/files.ts';
import { matchesGlob } from '../../text/glob.ts';
import { getOrCreate } from '../../text/lazily.ts';
import type { Survey } from '../survey.ts';
import { followLinks } from './links.ts';
import { type Branch, type Location, type Locations, type Protected, splitPath } from './locations.ts';
import { findByEnding, findByName } from './names.ts';
import { hasWildcard, holdsName, listFiles, patternFits, toStars } from './search.ts';

export type Use = {
  access: 'read' | 'write';
  /** It also reaches what is below the path: from the protected file's own folder (`near`), or from any above. */
  depth?: 'near' | 'deep';
  /** Below the path, it reaches only files with names like these. */
  names?: readonly string[];
};

/** Where a path is used, and whether links on this machine count. */
export type PathContext = { cwd: string | undefined; links: boolean; survey: Survey };

const maximumPathLength = 4096;

/** The protected place that a use of this path touches. The path may hold shell patterns. */
export function findProtected(path: string, use: Use, { cwd, links, survey }: PathContext): Protected | undefined {
  const { locations } = survey;
  const expanded = expandHome(path, locations.home);
  const folder = isAbsolute(expanded) ? '' : cwd;
  if (folder === undefined) {
    return findByName(normalize(expanded), use, locations) ?? findByEnding(path, use, locations);
  }

  const written = resolvePath(folder, expanded);
  const found = findByName(written, use, locations) ?? findLocation(written, use, locations);
  if (found || !links || expanded.length > maximumPathLength) {
    return found;
  }

  const real = findRealPath(expanded, cwd, survey);
  return real === written ? undefined : findLocation(real, use, locations);
}

/** Where a path leads. Most lie in the working folder, whose own links are followed only once. */
export function findRealPath(path: string, cwd: string | undefined, survey: Survey): string {
  const isWhole = isAbsolute(path);
  if (!cwd || (isWhole && !`${path}/`.startsWith(`${cwd}/`))) {
    return followLinks(path, survey);
  }

  const realFolder = getOrCreate(survey.locations.realFolders, cwd, () => followLinks(resolve(cwd), survey));
  return followLinks(isWhole ? `.${path.slice(cwd.length)}` : path, survey, realFolder);
}

function findLocation(path: string, use: Use, { root }: Locations): Location | undefined {
  const { access, depth, names } = use;
  const typed = splitPath(path);
  const patterns = hasWildcard(path) ? typed.map(toStars) : undefined;
  return narrow(root, typed, patterns).find((location) => {
    const { segments, folderDepth, secret } = location;
    const shortest = depth === 'deep' ? 0 : depth === 'near' ? folderDepth : segments.length;
    if ((access === 'read' && !secret && !location.secretIf) || typed.length < shortest) {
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
      (!isSearched || holdsName(location, names, typed.length >= folderDepth, access)) &&
      (access === 'write' || isSecret(location))
    );
  });
}

// Most paths part from every protected place within a few segments, and the same few come up again and again.
function narrow(root: Branch, typed: readonly string[], patterns: readonly string[] | undefined): Location[] {
  let branch = root;
  for (let index = 0; index < typed.length && branch.locations.length > 0; index++) {
    const name = typed[index]!;
    if (patterns?.[index]!.includes('*')) {
      break;
    }

    if (!branch.below.has(name)) {
      const locations = branch.locations.filter(({ segments }) => matchesGlob(name, segments[index] ?? '*'));
      branch.below.set(name, { locations, below: new Map() });
    }

    branch = branch.below.get(name)!;
  }

  return branch.locations;
}

function isSecret(location: Location): boolean {
  const { secretIf } = location;
  return secretIf
    ? listFiles(location).some((file) => new RegExp(secretIf, 'im').test(readText(file) ?? ''))
    : location.secret;
}
