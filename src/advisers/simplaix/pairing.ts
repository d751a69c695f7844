import type { Variables } from '../../model/action.ts';
import { Fault } from '../../model/fault.ts';
import type { SimplaixSettings } from '../../settings/advisers.ts';
import { isTrustedUrl } from '../../settings/url.ts';
import { because } from '../reasons.ts';
import { connect, encodePeerId, findPeerId } from './api.ts';

/**
 * A link that makes a phone the approver for this person. For five minutes it works for anyone who has it, so it goes
 * to an authorised sender and never to the agent. Rejects with a message that is safe to show.
 */
export async function requestPairingLink(
  settings: SimplaixSettings,
  person: Parameters<typeof findPeerId>[0],
  { env }: { env: Variables },
): Promise<string> {
  const { deepLink } = await connect(settings, env)('/auth/pairing-code', {
    peerId: encodePeerId(findPeerId(person)!),
  });
  if (typeof deepLink !== 'string' || !isTrustedUrl(deepLink)) {
    throw new Fault(because('missing', { field: 'deepLink' }));
  }

  return new URL(deepLink).href;
}
