import { indexClis } from './guarded.ts';
import type { Guarded } from './types.ts';

/** Whether a script may name a file that is protected in any folder. */
export function namesProtected(text: string, guarded: Guarded): boolean {
  return indexClis(guarded)
    .telltales()
    .some((part) => text.includes(part));
}
