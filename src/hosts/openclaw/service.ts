import { because } from '../../approval/reasons.ts';
import { listOpenRequests } from '../../audit/history.ts';
import { announceEnding } from '../../gate/waiting/announce.ts';
import { pluginId } from '../../settings/paths.ts';
import { recallContact } from './chat/contact.ts';
import { createConversation } from './chat/conversation.ts';
import { disposeRuntime, resolveRuntime, type Runtime } from './runtime.ts';
import type { Api } from './types.ts';

/** Ties the plugin's state to its life in the gateway, which a reload ends as a restart does. */
export function registerService(api: Api): void {
  // The host refuses to reload a plugin while one of its calls is held, and then drops the change. So new settings
  // restart only this service, and a rule that is added during a wait applies at once.
  const settingsPaths = [`plugins.entries.${pluginId}.config`];
  api.registerReload({ hotPrefixes: settingsPaths });
  api.registerService({
    id: pluginId,
    reload: { configPrefixes: settingsPaths },
    start({ config }) {
      // A turn that outlived a reload may have set up a runtime from the settings that it started with.
      disposeRuntime();
      const runtime = resolveRuntime(api, config);
      try {
        closeLostRequests(api, runtime);
      } catch (error) {
        runtime.warn(`Requests from before the restart could not be read: ${(error as Error).message}`);
      }
    },
    stop: disposeRuntime,
  });
}

// Requests live in memory only, so nothing on disk can ever admit a command. Their records show who was left waiting.
function closeLostRequests(api: Api, runtime: Runtime): void {
  const { gate, warn, installation } = runtime;
  const ending = { outcome: 'restarted', reason: because('restarted') } as const;
  // Other hosts share the store, and their requests do outlive a process.
  const lost = listOpenRequests(installation.dataDirectory).filter(({ host }) => host === 'openclaw');
  for (const { ticketId, verdict, ...call } of lost) {
    gate.recorder.approval(call, { id: ticketId, approvers: [] }, ending);
    const asker = { ...call, run: { requester: call.requester, startedAt: 0 } };
    const conversation = createConversation(api, runtime, asker, recallContact(api, call));
    const command = verdict.command || call.toolName;
    announceEnding({ call, verdict, command, conversation }, ending, { isHeld: false, words: gate.words, warn });
  }
}
