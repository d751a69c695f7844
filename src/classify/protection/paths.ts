import { isAbsolute, resolve, sep } from 'node:path';
import { grammars } from '../grammar/data.ts';
import { matches } from '../grammar/match.ts';
import { lazily, listNames } from '../grammar/names.ts';
import { followLinks } from './links.ts';
import { expandHome, type Location, type Locations, splitPath } from './locations.ts';

export type Use = {
  access: 'read' | 'write';
  /** It also reaches what is below the path: from the protected file's own folder (`near`), or from any above. */
  depth?: 'near' | 'deep';
};

export type Protected = Pick<Location, 'holds' | 'secret'>;

const maximumPathLength = 4096;

const mentions = lazily(() =>
  grammars
    .flatMap((grammar) => grammar.files ?? [])
    .flatMap(({ mentions: spellings = [], holds, secret = false }) =>
      spellings.map((spelling) => ({
        holds,
        secret,
        ending: `/${listNames(spelling).join('/')}`.toLowerCase(),
        names: listNames(spelling).map(
          (name) => new RegExp(`(?<![\\w.-])${name.replaceAll('.', '\\.')}(?![\\w-])`, 'i'),
        ),
      })),
    ),
);

/** The protected place that a use of this path touches. The path may hold shell patterns. */
export function findProtected(
  path: string,
  use: Use,
  { cwd, locations, links }: { cwd: string | undefined; locations: Locations; links: boolean },
): Protected | undefined {
  const expanded = expandHome(path, locations.home);
  if (!isAbsolute(expanded) && cwd === undefined) {
    return findByEnding(path, use);
  }

  const written = resolve(cwd ?? sep, expanded);
  const found = findLocation(written, use, locations);
  if (found || !links || expanded.length > maximumPathLength) {
    return found;
  }

  if (cwd !== undefined && locations.cwd?.written !== cwd) {
    locations.cwd = { written: cwd, real: followLinks(resolve(cwd)) };
  }

  const real = followLinks(expanded, locations.cwd?.real);
  return real === written ? undefined : findLocation(real, use, locations);
}

function findLocation(path: string, { access, depth }: Use, { all }: Locations): Location | undefined {
  const typed = splitPath(path);
  const hasPattern = /[*?[]/.test(path);
  return all.find(({ segments, folderDepth, secret }) => {
    const shortest = depth === 'deep' ? 0 : depth === 'near' ? folderDepth : segments.length;
    if ((access === 'read' && !secret) || typed.length < shortest) {
      return false;
    }

    for (let index = Math.min(typed.length, segments.length) - 1; index >= 0; index--) {
      const [name, own] = [typed[index]!, segments[index]!];
      if (!matches(name, own) && !(hasPattern && patternFits(name, own))) {
        return false;
      }
    }

    return true;
  });
}

// `?` and `[…]` are widened to `*`. As in a shell, a pattern does not match a leading dot.
function patternFits(pattern: string, name: string): boolean {
  const widened = pattern.replaceAll(/\?|\[[^[\]]*\]/g, '*');
  return (pattern.startsWith('.') || !name.startsWith('.')) && matches(name.replaceAll('*', ''), widened);
}

/** For a path whose beginning is unknown, or is another user's home. */
export function findByEnding(path: string, { access }: Use): Protected | undefined {
  const folded = `/${path.toLowerCase().replaceAll('\\', '/')}`;
  return mentions().find(({ ending, secret }) => (secret || access === 'write') && folded.endsWith(ending));
}

/** For code in another language, which may put a path together from its parts. */
export function findMention(code: string): Protected | undefined {
  return mentions().find(({ names }) => names.every((name) => name.test(code)));
}
