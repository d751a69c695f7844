import { createAdvisers } from '../advisers/list.ts';
import type { Adviser, Memory } from '../advisers/types.ts';
import type { AuditLog } from '../audit/types.ts';
import { Gate } from '../gate/gate.ts';
import type { Call } from '../gate/types.ts';
import { openMemory } from './memory.ts';
import type { Hook, HookInput, Setup } from './types.ts';

export type HookGate = { gate: Gate; advisers: readonly Adviser[]; memory: Memory };

/** The gate for one hook process. Without a `log` it can only judge. */
export function createGate(hook: Hook, setup: Setup, log?: AuditLog): HookGate {
  const memory = openMemory(setup.dataDirectory, 'memory');
  const advisers = createAdvisers(setup.settings, { ...setup, memory });
  const classifyOptions = { ...setup.classifyOptions, shell: hook.shell ?? setup.classifyOptions.shell };
  return { gate: new Gate({ ...setup, classifyOptions, advisers, memory, log }), advisers, memory };
}

export function toCall(hook: Hook, input: HookInput): Call {
  const { tool_input: parameters, session_id: sessionKey, cwd, tool_use_id: id, timestamp } = input;
  const { toolName, actions } = hook.read(input);
  return {
    toolName,
    actions,
    isReadOnly: actions.length > 0 && actions.every((action) => action.kind === 'file' && action.access === 'read'),
    toolCallId: String(id ?? timestamp ?? Date.now()),
    host: hook.name,
    agentId: hook.name,
    sessionKey,
    // The same words do something else in another folder.
    parameters: { ...parameters, hook_cwd: cwd },
  };
}
