import { indexClis } from './guarded.ts';
import type { Guarded } from './types.ts';

const telltales = new WeakMap<Guarded, string[]>();

/** Whether a script may name a file that is protected in any folder: it has the longest plain part of such a path. */
export function namesProtected(text: string, guarded: Guarded): boolean {
  if (!telltales.has(guarded)) {
    const paths = indexClis(guarded).all.flatMap(({ grammar }) => grammar.files?.map(({ path }) => path) ?? []);
    telltales.set(guarded, paths.filter((path) => path.startsWith('**/')).map(longestPart));
  }
  return telltales.get(guarded)!.some((part) => text.includes(part));
}

function longestPart(path: string): string {
  return path.split(/[/*?]/).reduce((longest, part) => (part.length >= longest.length ? part : longest));
}
