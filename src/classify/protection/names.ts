// Protected files that are known by their names, wherever they lie.
import { matchesGlob } from '../../text/glob.ts';
import { type Locations, type Protected, splitPath } from './locations.ts';
import type { Use } from './paths.ts';
import { hasWildcard, patternFits, toStars } from './search.ts';

/** For a file that is protected in any folder, such as a project's settings for an agent. */
export function findByName(path: string, use: Use, { anywhere, anywhereHint }: Locations): Protected | undefined {
  const { access, depth, names } = use;
  if (!(names ?? [path]).some((text) => anywhereHint.test(text) || (access === 'read' && isAimed(text)))) {
    return undefined;
  }

  const typed = splitPath(path);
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

function isAimedAt(typed: string, own: string): boolean {
  return matchesGlob(typed, own) || (isAimed(typed) && patternFits(toStars(typed), own));
}

// Such a file could be in any folder, so a pattern counts only if it is aimed at the name: `*.tfstate`, and not `*.json`.
function isAimed(typed: string): boolean {
  return hasWildcard(typed) && /[^*.]{5}/.test(toStars(typed));
}

/** For a path whose beginning is unknown, or is another user's home. */
export function findByEnding(path: string, { access }: Use, { mentions }: Locations): Protected | undefined {
  const folded = `/${path.toLowerCase().replaceAll('\\', '/')}`;
  return mentions.find(({ ending, secret }) => (secret || access === 'write') && folded.endsWith(ending));
}

/** For code in another language, which may put a path together from its parts. */
export function findInCode(code: string, { access }: Use, { mentions }: Locations): Protected | undefined {
  const folded = code.toLowerCase();
  const has = (name: string) =>
    folded.includes(name) && new RegExp(`(?<![\\w.)\\]-])${name.replaceAll('.', '\\.')}(?![\\w-])`).test(folded);
  return mentions.find(({ names, secret }) => (secret || access === 'write') && names.every(has));
}
