import { lstatSync, readlinkSync } from 'node:fs';
import { dirname, isAbsolute, parse, sep } from 'node:path';

const maximumLinks = 40;
const separators = sep === '/' ? '/' : /[/\\]/;

/**
 * Where a path really leads from a folder that holds no link. Unlike `realpath`, it also answers for a file or a
 * link's target that does not exist yet, and it looks only at the parts below that folder.
 */
export function followLinks(path: string, from = ''): string {
  let current = from;
  let remaining: string[] = [];
  const enter = (target: string) => {
    const root = isAbsolute(target) ? parse(target).root : '';
    current = root || current;
    remaining = remaining.concat(target.slice(root.length).split(separators).toReversed());
  };

  enter(path);
  for (let links = 0, name = remaining.pop(); name !== undefined; name = remaining.pop()) {
    if (name === '..') {
      current = dirname(current);
    } else if (name !== '' && name !== '.') {
      const next = current.endsWith(sep) ? current + name : current + sep + name;
      const target = links < maximumLinks ? readLink(next) : undefined;
      if (target === undefined) {
        current = next;
      } else {
        links++;
        enter(target);
      }
    }
  }

  return current;
}

function readLink(path: string): string | undefined {
  try {
    return lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink() ? readlinkSync(path) : undefined;
  } catch {
    // What we may not look at, or what is no valid path, the command cannot open either.
    return undefined;
  }
}
