import type { Draft } from '../../grammar/draft.ts';
import type { Effect } from '../../model/risk.ts';

/** Makes a draft stricter. A delete stays a delete, and then the reason is added to its own. */
export function raise(draft: Draft, effect: Effect, reason: string): void {
  // Alibaba's service judges the typed words, so its ALLOW says nothing about this.
  draft.api &&= { ...draft.api, documented: false };
  draft.reason = draft.effect === 'read' ? reason : `${reason} ${draft.reason}`;
  if (draft.effect === 'read' || draft.effect === 'write') {
    draft.effect = effect;
  }
}
