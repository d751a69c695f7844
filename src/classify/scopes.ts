import { listNames } from '../text/lists.ts';
import type { Located } from './finding.ts';
import { indexClis } from './guarded.ts';
import type { Guarded } from './types.ts';

/** Where the command also changes a cloud's stored settings, what those say now may not hold for its other calls. */
export function forgetChangedScopes(drafts: Located[], guarded: Guarded): void {
  const changed = new Set(drafts.flatMap(([{ changesScope }]) => listNames(changesScope)));
  for (const [draft] of changed.size > 0 ? drafts : []) {
    const { grammar, provider } = indexClis(guarded).byProgram.get(draft.cli) ?? {};
    if (provider && changed.has(provider.name) && !listNames(draft.changesScope).includes(provider.name)) {
      draft.signer = undefined;
      for (const key of grammar?.scope ?? []) {
        // A profile that the command names may have been given other keys.
        draft.uncertain[key] ||= key === 'profile' || !draft.stated.includes(key);
        if (!draft.stated.includes(key) && draft.scope[key] !== undefined) {
          draft.scope[key] = null;
        }
      }
    }
  }
}
