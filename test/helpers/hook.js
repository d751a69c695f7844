import { randomUUID } from 'node:crypto';
import { rmSync } from 'node:fs';
import path from 'node:path';
import { registerHooks } from '../../src/hosts/openclaw/hooks/register.ts';
import { disposeRuntime } from '../../src/hosts/openclaw/runtime.ts';
import { createFolder } from './folder.js';

/**
 * The plugin's hooks on the least of a host, for checks that need no gateway. No call has a requester, so one that
 * needs approval is blocked at once. `register` lets the benchmark put the built plugin in the source's place.
 */
export function createHooks(settings = {}, { config: hostConfig, register = registerHooks } = {}) {
  const stateRoot = createFolder({ 'workspace/.keep': '' });
  const workspace = path.join(stateRoot, 'workspace');
  const handlers = {};
  const config = {
    ...hostConfig,
    plugins: { entries: { 'cloud-hitl': { config: { hitl: { mode: 'off' }, ...settings } } } },
  };
  const logged = [];
  register({
    id: 'cloud-hitl',
    config,
    logger: { warn: (message) => logged.push(message), error: (message) => logged.push(message) },
    on: (name, handler) => (handlers[name] = handler),
    runtime: {
      config: { current: () => config },
      state: { resolveStateDir: () => stateRoot },
      sandbox: {
        resolveWorkspaceAuthority: () => ({
          sandboxed: true,
          workspaceAccess: config.agents.defaults.sandbox.workspaceAccess,
        }),
      },
      agent: { resolveAgentWorkspaceDir: () => workspace, session: { getSessionEntry() {} } },
    },
  });

  const context = { agentId: 'main', sessionKey: 'agent:main:main' };
  const given = new Map();
  const before = ({ tool = 'exec', ...params }, { toolCallId = randomUUID(), ...event } = {}) => {
    given.set(toolCallId, { toolName: tool, params });
    return handlers.before_tool_call({ toolName: tool, params, runId: 'run', toolCallId, ...event }, context);
  };

  const after = (toolCallId, details, error) => {
    handlers.after_tool_call(
      { runId: 'run', toolCallId, ...given.get(toolCallId), result: { details }, error },
      context,
    );
    given.delete(toolCallId);
  };

  return {
    stateRoot,
    workspace,
    logged,
    before,
    after,
    /** Takes a call through both hooks, and resolves with the reason if it was blocked. */
    async call(call, details = { status: 'completed' }) {
      const toolCallId = randomUUID();
      const result = await before(call, { toolCallId });
      after(toolCallId, details);
      return result?.blockReason;
    },
    close() {
      disposeRuntime();
      rmSync(stateRoot, { recursive: true, force: true });
    },
  };
}
