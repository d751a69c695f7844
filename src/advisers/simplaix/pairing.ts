import type { SimplaixSettings } from '../../settings/advisers.ts';
import type { Variables } from '../../model/action.ts';
import { isTrustedUrl } from '../../settings/url.ts';
import { createSimplaixClient, encodePeerId } from './client.ts';

/**
 * A link that makes a phone the approver for `peerId`. For five minutes it works for anyone who has it, so it goes
 * to an authorised sender and never to the agent. Rejects with a message that is safe to show.
 */
export async function requestPairingLink(
  settings: SimplaixSettings,
  peerId: string,
  { env }: { env: Variables },
): Promise<string> {
  const { deepLink } = await createSimplaixClient(settings, env)('/auth/pairing-code', {
    peerId: encodePeerId(peerId),
  });
  if (typeof deepLink !== 'string' || !isTrustedUrl(deepLink)) {
    throw new Error('the reply held no https pairing link');
  }

  return new URL(deepLink).href;
}
