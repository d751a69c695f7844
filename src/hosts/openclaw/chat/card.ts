import { setTimeout } from 'node:timers/promises';
import type { GatewayClient } from 'openclaw/plugin-sdk/gateway-runtime';
import { because } from '../../../approval/reasons.ts';
import type { Answer } from '../../../approval/types.ts';
import type { ShownCard } from '../../../gate/waiting/types.ts';
import { pluginId } from '../../../settings/paths.ts';
import type { Runtime } from '../runtime.ts';
import { type Api, currentConfig } from '../types.ts';
import { ApprovalsConnection } from './connection.ts';
import type { Contact } from './contact.ts';
import { isOwnClient, mayApprove, toPerson } from './people.ts';

/** The host's own limit on one approval. A longer wait is made of several. */
const MAX_APPROVAL_MS = 600_000;

/** The event that names who answered can arrive just after the decision. */
const NAME_WAIT_MS = 5000;

/** A card that ends this close to its deadline has simply run out. */
const SLACK_MS = 1000;

type Options = {
  api: Api;
  runtime: Runtime;
  contact: Contact;
  signal: AbortSignal;
  /** Says why an answer did not count. It used up the host's approval, so `line` answers the next one. */
  explain(objection: string, line: string): Promise<void>;
};

type Raised = { id: string; status?: string; expiresAtMs: number };

/**
 * OpenClaw's own approval, raised over the gateway. A hook's `requireApproval` would not do: it dies with the turn
 * after about 380 s, shows nothing on a plain channel and does not say who answered.
 */
export function showCard(shown: ShownCard, options: Options): Promise<string | undefined> {
  const { api, runtime, signal, explain } = options;
  const { promise, resolve } = Promise.withResolvers<string | undefined>();
  const keepUp = async (client: GatewayClient): Promise<void> => {
    let objection: string | undefined;
    do {
      const raised = await raise(client, shown, options);
      const line = `/approve ${raised.id} allow-once`;
      const answering = waitForAnswer(client, raised, options);
      resolve(line);
      if (objection) {
        explain(objection, line).catch((error: Error) => runtime.warn(error.message));
      }

      const answer = await answering;
      if (!answer && Date.now() < raised.expiresAtMs - SLACK_MS) {
        shown.lose({ outcome: 'cancelled', reason: because('withdrawn') });
        return;
      }

      objection = answer && shown.answer(answer);
    } while (!signal.aborted && Date.now() < shown.expiresAt - SLACK_MS);
  };

  runtime.approvals.use(currentConfig(api), keepUp).catch((error: Error) => {
    resolve(undefined);
    if (!signal.aborted) {
      shown.lose({ outcome: 'failed', reason: because('unasked', { cause: error.message }) });
    }
  });
  return promise;
}

// The host drops an approval that no connected client can see, though the Control UI would show it on its return.
// So when the person's tab is closed, a second connection of the plugin's own stands in for it at that moment.
async function raise(client: GatewayClient, shown: ShownCard, { api, contact }: Options): Promise<Raised> {
  const send = () =>
    client.request<Raised>('plugin.approval.request', toParameters(shown, contact), { expectFinal: false });
  const first = await send();
  const raised = first.status === 'accepted' ? first : await new ApprovalsConnection().use(currentConfig(api), send);
  if (raised.status !== 'accepted') {
    throw new Error('OpenClaw did not accept the approval.');
  }

  return raised;
}

async function waitForAnswer(client: GatewayClient, { id }: Raised, options: Options): Promise<Answer | undefined> {
  const { signal, runtime } = options;
  const { resolutions } = runtime.approvals;
  const named = new Promise<string | undefined>((resolve) => resolutions.once(id, resolve));
  try {
    const { decision } = await client.request<{ decision?: string | null }>(
      'plugin.approval.waitDecision',
      { id },
      { timeoutMs: null, signal },
    );
    if (!decision) {
      return undefined;
    }

    const name = await Promise.race([named, setTimeout(NAME_WAIT_MS, undefined, { ref: false })]);
    const isAlways = decision === 'allow-always';
    return {
      via: 'openclaw',
      isYes: isAlways || decision === 'allow-once',
      isAlways,
      ...(await identify(name, options)),
    };
  } catch (error) {
    // Take the card down, so that nobody answers what has been settled.
    const decision = signal.reason === 'approved' ? 'allow-once' : 'deny';
    await client.request('plugin.approval.resolve', { id, decision }).catch(() => {});
    throw error;
  } finally {
    resolutions.removeAllListeners(id);
  }
}

// For a chat's `/approve` or a channel's button, the host writes the sender into the name of the client that relays it.
// Any other client can answer only with admin rights.
async function identify(
  name: string | undefined,
  { api, runtime, contact }: Options,
): Promise<Pick<Answer, 'person' | 'sharedSignIn' | 'mayApprove'>> {
  const [, typedIn, typedBy] = /^Chat approval \(([^:]+):(.+)\)$/.exec(name ?? '') ?? [];
  const [, label, pressedBy] = /^(?:(.+) approval|Approval) \((.+)\)$/.exec(name ?? '') ?? [];
  const channel = typedIn ?? label?.toLowerCase() ?? contact.channel;
  const senderId = typedBy ?? pressedBy;
  if (!senderId || isOwnClient(typedIn)) {
    return { sharedSignIn: typedIn ?? name, mayApprove: name !== undefined };
  }

  const sender = { channel, senderId, accountId: channel === contact.channel ? contact.route?.accountId : undefined };
  return { person: toPerson(sender), mayApprove: await mayApprove(api, runtime, sender) };
}

function toParameters(
  { card, call, offersAlways, expiresAt }: ShownCard,
  { channel, route, sessionKey }: Contact,
): object {
  return {
    ...card,
    pluginId,
    toolName: call.toolName,
    toolCallId: call.toolCallId,
    sessionKey,
    allowedDecisions: ['allow-once', ...(offersAlways ? ['allow-always'] : []), 'deny'],
    turnSourceChannel: channel,
    turnSourceTo: route?.to,
    turnSourceAccountId: route?.accountId,
    turnSourceThreadId: route?.threadId,
    timeoutMs: Math.max(Math.min(expiresAt - Date.now(), MAX_APPROVAL_MS), 1),
    twoPhase: true,
  };
}
