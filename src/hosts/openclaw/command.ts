import type { PluginCommandContext } from 'openclaw/plugin-sdk/plugin-entry';
import { findPeerId } from '../../advisers/simplaix/client.ts';
import { requestPairingLink } from '../../advisers/simplaix/pairing.ts';
import { listCalls } from '../../audit/history.ts';
import { statusMessage } from '../../prompt/status.ts';
import { resolveRuntime, type Runtime } from './runtime.ts';
import type { Api } from './types.ts';

const RECENT_CALLS = 5;

/** `/hitl` shows the gate's state, and `/hitl pair` pairs a phone with Simplaix. The host may own `/pair` itself. */
export function registerCommand(api: Api): void {
  api.registerCommand({
    name: 'hitl',
    description: 'Show what is waiting for approval, and recent decisions',
    acceptsArgs: true,
    requireAuth: true,
    async handler(context) {
      const runtime = resolveRuntime(api);
      switch (context.args?.trim().toLowerCase() || 'status') {
        case 'status': {
          return { text: showStatus(runtime, context) };
        }

        case 'pair': {
          return { text: await pair(runtime, context) };
        }

        default: {
          return { text: 'Expected /hitl, or /hitl pair to pair a phone with Simplaix.' };
        }
      }
    },
  });
}

// A chat sees its own calls only: others may be reading it, and the page shows everything to operators.
function showStatus(
  { settings, settingsError, advisers, gate, surroundings }: Runtime,
  { sessionKey = '' }: PluginCommandContext,
): string {
  return statusMessage({
    isEnabled: settings.enabled,
    settingsError,
    advisers: advisers.map(({ name }) => name),
    waiting: gate.requests.listWaiting().filter((request) => request.sessionKey === sessionKey),
    recent: sessionKey ? listCalls(surroundings.dataDirectory, { sessionKey, limit: RECENT_CALLS }) : [],
  });
}

async function pair(
  { settings: { simplaix }, surroundings }: Runtime,
  { sessionKey, senderId }: PluginCommandContext,
): Promise<string> {
  const peerId = findPeerId(sessionKey) ?? senderId;
  if (!simplaix) {
    return 'Simplaix is not configured, so there is nothing to pair with.';
  }

  if (!peerId || /:(?:group|channel):/.test(sessionKey ?? '')) {
    return 'Send /hitl pair in a direct chat: the link makes whoever opens it your approver.';
  }

  try {
    return `Open this on your phone within 5 minutes, and do not share it: ${await requestPairingLink(simplaix, peerId, surroundings)}`;
  } catch (error) {
    return `Simplaix gave no pairing link: ${(error as Error).message}.`;
  }
}
