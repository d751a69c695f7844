import { listOpenTickets } from '../../audit/history.ts';
import { announceEnding } from '../../gate/notify.ts';
import { toCall } from '../../gate/recorder.ts';
import { pluginId } from '../../settings/paths.ts';
import { createConversation } from './chat/conversation.ts';
import { recallOrigin } from './chat/origin.ts';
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

// Tickets live in memory only, so nothing on disk can ever admit a command. Their records show who was left waiting.
function closeLostRequests(api: Api, runtime: Runtime): void {
  const ending = {
    outcome: 'restarted',
    reason: "No request outlives a restart, or a change of the plugin's settings.",
  } as const;
  for (const lost of listOpenTickets(runtime.surroundings.dataDirectory)) {
    const { ticketId, verdict } = lost;
    const call = toCall(lost);
    runtime.recorder.approval({ id: ticketId, subject: { call }, approvers: [] }, ending);
    const conversation = createConversation(api, runtime, lost, recallOrigin(api, lost));
    announceEnding({ call, verdict, command: verdict.command || call.toolName, conversation }, ending, {
      isHeld: false,
      warn: runtime.warn,
    });
  }
}
