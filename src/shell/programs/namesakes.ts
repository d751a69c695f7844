import path from 'node:path';
import type { Context } from '../context.ts';
import { listTree } from '../state/disk.ts';
import { pathOfKey } from '../state/keys.ts';
import { HOLE_START, isKnown } from '../values/holes.ts';
import { findMention, type Mention } from '../values/mentions.ts';
import { mayBe } from '../values/patterns.ts';
import { locatePath, textOf } from './locate.ts';

const MOST_FILES = 40;

/**
 * A script under an unknown folder, on another machine or found by a search is often one that lies in or under the
 * working folder. Looks there for a script of that name with a guarded call.
 */
export function findInNamesakes(file: string, context: Context): Mention | undefined {
  const { cwd } = context.session.options;
  if (cwd === undefined) {
    return undefined;
  }
  const name = path.basename(file);
  const knownFolder = path.dirname(`${file.split(HOLE_START, 1)[0]}x`);
  const isNarrowed = knownFolder.startsWith(`${cwd}/`);
  const isCandidate = (found: string) =>
    isKnown(name) ? found === name : (isNarrowed || /\.(?:ba)?sh$/.test(found)) && mayBe(name, found);
  const written = [...(context.session.writtenNames?.get(name.toLowerCase()) ?? [])].map(pathOfKey);
  for (const candidate of [...written, ...search(isNarrowed ? knownFolder : cwd, isCandidate)]) {
    for (const found of locatePath(candidate, { ...context, remote: false })) {
      const mention = findMention(textOf(found, context) ?? '');
      if (mention?.call) {
        return mention;
      }
    }
  }
  return undefined;
}

function search(root: string, isCandidate: (name: string) => boolean): string[] {
  const found = listTree(root).filter(({ name }) => isCandidate(name));
  return found.slice(0, MOST_FILES).map((file) => file.path);
}
