import path from 'node:path';
import type { Mount } from '../../../model/action.ts';
import { resolveUserPath } from '../../../settings/paths.ts';
import { sha256 } from '../../../text/sha256.ts';
import { type Api, currentConfig } from '../types.ts';

type Session = { agentId: string; sessionKey: string; workspace: string; home: string };

/**
 * A session's sandbox, if it has one. Unless it may write to the agent's workspace, it works in a folder of its own.
 * The host's only way to ask for that folder starts the container, so its name is worked out here as the host does it.
 */
export function findSandbox(api: Api, { agentId, sessionKey, workspace, home }: Session): Mount | undefined {
  const config = currentConfig(api);
  const [usual, own] = [config.agents?.defaults?.sandbox, config.agents?.entries?.[agentId]?.sandbox];
  const { mode = 'off', scope = 'agent', workspaceRoot } = { ...usual, ...own };
  const authority =
    mode === 'off' ? undefined : api.runtime.sandbox.resolveWorkspaceAuthority({ config, agentId, sessionKey });
  if (!authority?.sandboxed) {
    return undefined;
  }

  const mountedAt = own?.docker?.workdir ?? usual?.docker?.workdir ?? '/workspace';
  if (authority.workspaceAccess === 'rw') {
    return { folder: workspace, mountedAt };
  }

  const root = resolveUserPath(workspaceRoot ?? path.join(api.runtime.state.resolveStateDir(), 'sandboxes'), home);
  const owner = `${scope === 'session' ? sessionKey : `agent:${agentId}`}:workspace:${digest(workspace)}`;
  return { folder: scope === 'shared' ? root : path.join(root, `workspace-${digest(owner)}`), mountedAt };
}

function digest(text: string): string {
  return sha256(text).slice(0, 32);
}
