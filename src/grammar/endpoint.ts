import type { Word } from '../shell/types.ts';
import { matchesAny } from '../text/glob.ts';
import { type Draft, raise } from './draft.ts';
import { because } from './reasons.ts';
import { unknownStretch, withGaps } from './words.ts';

/** Globs for a cloud's own hosts, and for those among them that a customer can rent. */
export type Hosts = { own: readonly string[]; rented: readonly string[] };

/** Returns the host of an address that a call's credentials go to, if it is the cloud's own. Any other raises the draft. */
export function checkEndpoint(draft: Draft, word: Word, { own, rented }: Hosts): string | undefined {
  const host = hostOf(word);
  if (!/[^\w.\0-]/.test(host) && matchesAny(host, own) && !matchesAny(host, rented)) {
    return host;
  }

  if (host.endsWith(unknownStretch)) {
    raise(draft, 'unknown', because('unknown-host'));
  } else {
    draft.targets.push(word);
    raise(draft, 'secret', because('foreign-host'));
  }

  // The typed service no longer says where the call goes, so no rule may allow it by name.
  draft.uncertain.service = true;
  return undefined;
}

export function hostOf(word: Word): string {
  const address = withGaps(word).trim().toLowerCase();
  return address.replace(/^https?:\/\//, '').replace(/\.?(?::\d+)?(?:\/.*)?$/s, '');
}
