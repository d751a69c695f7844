import path from 'node:path';
import type { Call } from '../../../gate/types.ts';
import type { Pass } from '../../../gate/waiting/room.ts';
import type { Conversation } from '../../../gate/waiting/types.ts';
import type { Action, Mount, Person } from '../../../model/action.ts';
import { pluginId, resolveUserPath } from '../../../settings/paths.ts';
import { findRequester } from '../chat/people.ts';
import type { Runtime } from '../runtime.ts';
import { type Api, currentConfig, type Details, type HostConfig, type ToolContext, type ToolEvent } from '../types.ts';
import { findSandbox } from './sandbox.ts';

/** The host aborts a turn that makes no progress for 360 s, and all the calls of one batch share that. */
const HOLD_MS = 300_000;

/** In code mode the model is told "waiting" after 10 s, and the hold is lost if it then ends its turn. */
const CODE_MODE_HOLD_MS = 7000;

/** Time to answer before an operator's own hook timeout runs out. */
const MARGIN_MS = 1500;

/** What the plugin has to remember about one agent turn. */
export type AgentRun = {
  cwd: string;
  /** Where commands run unless the call says otherwise: `gateway`, `node`, `sandbox` or `auto`. */
  execHost?: string;
  sandbox?: Mount;
  /** The sender as the host named them for the run's first call. */
  sender?: ToolContext['requester'];
  requester?: Person;
  startedAt: number;
  /** When the run last let a call through. The host starts no call of a batch before that. */
  admittedAt: number;
  /** The calls that were let through and have not finished, by tool call id. */
  openCalls: Map<string, OpenCall>;
  isCodeMode: boolean;
  /** When the first hold since the run's last progress began. */
  heldSince?: number;
};

export type OpenCall = {
  params: Record<string, unknown>;
  actions: readonly Action[];
  /** It has one only if it was recorded. */
  pass?: Pass;
  /** The same call with other parameters. */
  read(event: ToolEvent): Call;
  conversation(): Conversation;
  finish?(details: Details): void;
};

type Ids = Pick<ToolEvent, 'runId' | 'toolCallId'>;

/** The run that a call belongs to. A call from outside any, such as a client's `tools.invoke`, is a run of its own. */
export function findRun({ runs }: Runtime, ids: Ids): AgentRun | undefined {
  return runs.get(nameRun(ids));
}

/** The same, begun if this is its first call. */
export function resolveRun(api: Api, runtime: Runtime, context: ToolContext, ids: Ids): AgentRun {
  const run = findRun(runtime, ids) ?? createRun(api, runtime, context, ids.runId);
  runtime.runs.set(nameRun(ids), run);
  return run;
}

/** How much longer a call that entered the hook at `enteredAt` may be held. */
export function holdMs(run: AgentRun, config: HostConfig, enteredAt: number): number {
  const hooks = config.plugins?.entries?.[pluginId]?.hooks;
  const hookTimeout = hooks?.timeouts?.before_tool_call ?? hooks?.timeoutMs ?? Infinity;
  run.heldSince ??= enteredAt;
  return (
    Math.min(
      run.heldSince + HOLD_MS,
      enteredAt + hookTimeout - MARGIN_MS,
      enteredAt + (run.isCodeMode ? CODE_MODE_HOLD_MS : Infinity),
    ) - Date.now()
  );
}

/** The file or folder on this machine that a call's `workdir` or path stands for. */
export function resolveWorkdir({ cwd, execHost, sandbox }: AgentRun, workdir: unknown): string {
  const given = typeof workdir === 'string' ? workdir.trim() : '';
  if (execHost !== 'sandbox' || !sandbox) {
    return path.resolve(cwd, given);
  }

  // The host takes the sandbox's own name for its folder, and also this machine's name for the workspace.
  const base = [sandbox.mountedAt, cwd].find((folder) => `${given}/`.startsWith(`${folder}/`));
  return path.resolve(sandbox.folder, base === undefined ? given : `.${given.slice(base.length)}`);
}

function nameRun({ runId, toolCallId }: Ids): string {
  return runId || `call ${toolCallId}`;
}

function createRun(api: Api, runtime: Runtime, context: ToolContext, runId = ''): AgentRun {
  const { agentId = 'main', sessionKey } = context;
  const config = currentConfig(api);
  const session = sessionKey ? api.runtime.agent.session.getSessionEntry({ sessionKey }) : undefined;
  const agent = config.agents?.entries?.[agentId];
  const execHost = session?.execHost ?? agent?.tools?.exec?.host ?? config.tools?.exec?.host ?? 'auto';
  const { home } = runtime.installation;
  const workspace = resolveUserPath(
    session?.spawnedWorkspaceDir ?? api.runtime.agent.resolveAgentWorkspaceDir(config, agentId),
    home,
  );
  const cwd = session?.spawnedCwd ?? agent?.cwd ?? config.agents?.defaults?.cwd ?? workspace;
  const sandbox = findSandbox(api, { agentId, sessionKey: sessionKey ?? '', workspace, home });
  return {
    cwd: resolveUserPath(cwd, home),
    execHost: execHost === 'auto' && sandbox ? 'sandbox' : execHost,
    sandbox,
    sender: context.requester,
    requester: findRequester(runtime, context, { runId, parent: session?.spawnedBy }),
    startedAt: Date.now(),
    admittedAt: 0,
    openCalls: new Map(),
    isCodeMode: false,
  };
}
