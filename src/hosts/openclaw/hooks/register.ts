import { listOwnVariables } from '../../../gate/own-variables.ts';
import { describePolicy } from '../../../prompt/policy.ts';
import { resolveRuntime } from '../runtime.ts';
import type { Api } from '../types.ts';
import { afterToolCall } from './after-call.ts';
import { beforeToolCall } from './before-call.ts';
import { beforeWrite, hearMessage, waitForWokenTurn } from './message.ts';

/** Longer than any hold, so that the plugin parks a call before the host gives up on the hook. */
const HOOK_TIMEOUT_MS = 600_000;

const ends = new Set(['new', 'reset', 'deleted', 'idle', 'daily']);

export function registerHooks(api: Api): void {
  // The parameters that the last hook returns are the ones that run, so this one goes last.
  api.on('before_tool_call', (event, context) => beforeToolCall(api, event, context), {
    priority: -Number.MAX_VALUE,
    timeoutMs: HOOK_TIMEOUT_MS,
  });
  api.on('after_tool_call', (event) => afterToolCall(api, event));
  api.on(
    'before_dispatch',
    (event, { accountId }) => {
      hearMessage(resolveRuntime(api), { ...event, accountId });
      return waitForWokenTurn(api, resolveRuntime(api), event);
    },
    { timeoutMs: HOOK_TIMEOUT_MS },
  );
  api.on('before_message_write', ({ message }, { sessionKey }) =>
    beforeWrite(resolveRuntime(api), message, sessionKey),
  );
  api.on('session_end', ({ sessionKey, reason = '' }) => {
    if (sessionKey && ends.has(reason)) {
      resolveRuntime(api).room.endSession(sessionKey);
    }
  });
  api.on('resolve_exec_env', () =>
    Object.fromEntries(listOwnVariables(resolveRuntime(api).settings, process.env).map((name) => [name, ''])),
  );

  // Without the opt-in the host refuses this hook, with a warning at every start.
  if (api.config.plugins?.entries?.[api.id]?.hooks?.allowConversationAccess) {
    api.on('before_prompt_build', (_, { agentId }) => ({
      appendSystemContext: describePolicy(resolveRuntime(api).settings, agentId),
    }));
  }
}
