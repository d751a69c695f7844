import { lstatSync, readlinkSync } from 'node:fs';
import { dirname, isAbsolute, parse, sep } from 'node:path';
import type { Survey } from '../survey.ts';

/** Where a link points, or else whether anything is there. */
export type Link = { target: string } | 'present' | 'missing';

const maximumLinks = 40;
const separators = sep === '/' ? '/' : /[/\\]/;

/**
 * Where a path really leads from a folder that holds no link. Unlike `realpath`, it also answers for a file or a
 * link's target that does not exist yet, and it looks only at the parts below that folder.
 */
export function followLinks(path: string, disk: Pick<Survey, 'readLink'>, from = ''): string {
  let current = from;
  const remaining: string[] = [];
  const enter = (target: string) => {
    const root = isAbsolute(target) ? parse(target).root : '';
    current = root || current;
    const names = target.slice(root.length).split(separators);
    for (let index = names.length - 1; index >= 0; index--) {
      remaining.push(names[index]!);
    }
  };

  enter(path);
  // Below what is missing there is nothing to look at.
  let isMissing = false;
  for (let links = 0, name = remaining.pop(); name !== undefined; name = remaining.pop()) {
    if (name === '..') {
      current = dirname(current);
      isMissing = false;
    } else if (name !== '' && name !== '.') {
      const next = current.endsWith(sep) ? current + name : current + sep + name;
      const link: Link = isMissing || links >= maximumLinks ? 'missing' : disk.readLink(next);
      if (typeof link === 'string') {
        current = next;
        isMissing = link === 'missing';
      } else {
        links++;
        enter(link.target);
      }
    }
  }

  return current;
}

export function readLink(path: string): Link {
  try {
    const stats = lstatSync(path, { throwIfNoEntry: false });
    return stats?.isSymbolicLink() ? { target: readlinkSync(path) } : stats ? 'present' : 'missing';
  } catch {
    // What we may not look at, or what is no valid path, the command cannot open either.
    return 'present';
  }
}
