import { randomUUID } from 'node:crypto';
import { overlaps } from '../../../classify/batch.ts';
import { probe } from '../../../doctor/protocol.ts';
import { failClosed } from '../../../gate/gate.ts';
import type { Call } from '../../../gate/types.ts';
import type { Action } from '../../../model/action.ts';
import { pluginId } from '../../../settings/paths.ts';
import { findContact } from '../chat/contact.ts';
import { createConversation } from '../chat/conversation.ts';
import { resolveRuntime, type Runtime } from '../runtime.ts';
import { isReadOnlyTool, readToolCall } from '../tools/read.ts';
import { type Api, currentConfig, type ToolContext, type ToolEvent } from '../types.ts';
import { type AgentRun, findRun, holdMs, resolveRun } from './run.ts';

type Result = { params: Record<string, unknown> } | { block: true; blockReason: string } | undefined;

/** The gate's door. It never throws, because the host would then block the call without saying why. */
export async function beforeToolCall(api: Api, event: ToolEvent, context: ToolContext): Promise<Result> {
  try {
    const runtime = resolveRuntime(api);
    return runtime.settings.enabled ? await check(api, runtime, event, withSender(runtime, event, context)) : undefined;
  } catch (error) {
    const warn = (message: string): void => api.logger.error(`cloud-hitl: ${message}`);
    return block(failClosed(error, { warn, doctorCommand: `openclaw ${pluginId} doctor` }).message);
  }
}

async function check(api: Api, runtime: Runtime, event: ToolEvent, context: ToolContext): Promise<Result> {
  if (event.params[probe.parameter] === true) {
    return block(probe.reply);
  }

  const enteredAt = Date.now();
  const { params, runId, toolCallId = randomUUID() } = event;
  const { agentId, sessionKey, abortSignal } = context;
  const run = resolveRun(api, runtime, context, { runId, toolCallId });
  runtime.sessions.of(sessionKey).turn = abortSignal;
  run.isCodeMode ||= event.toolKind === 'code_mode_exec';
  const turn = { run, terminals: runtime.terminals, agentId };
  const { actions, start } = readToolCall(event, turn);
  if (overlapsBatch(runtime, run, actions)) {
    return block(runtime.gate.words.overlapping());
  }

  const call: Call = {
    toolName: event.toolName,
    toolCallId,
    host: 'openclaw',
    runId,
    agentId,
    sessionKey,
    requester: run.requester,
    parameters: params,
    actions,
    isReadOnly: isReadOnlyTool(event),
  };
  const conversation = () =>
    createConversation(api, runtime, { ...context, run }, findContact(api, runtime, context, runId));
  const admission = await runtime.room.check(call, {
    conversation,
    signal: abortSignal,
    holdMs: () => holdMs(run, currentConfig(api), enteredAt),
  });
  if (admission.decision === 'deny') {
    return block(admission.message);
  }

  const { pass } = admission;
  run.admittedAt = Date.now();
  run.openCalls.set(toolCallId, {
    params,
    actions,
    pass,
    conversation,
    read: (ran) => ({ ...call, parameters: ran.params, actions: readToolCall(ran, turn).actions }),
    finish: start?.(Boolean(pass?.findings.length)),
  });
  // Returning the parameters undoes whatever an earlier hook made of them.
  return actions.length > 0 ? { params } : undefined;
}

function overlapsBatch({ gate, settings }: Runtime, { openCalls }: AgentRun, actions: readonly Action[]): boolean {
  const earlier = [...openCalls.values()].flatMap((open) => open.actions);
  const onlyProtected = settings.mode === 'observe';
  return earlier.length > 0 && overlaps(earlier, actions, gate.classifyOptions, { onlyProtected });
}

// The host names no sender for a call of an MCP server's tool, whoever started the turn.
function withSender(runtime: Runtime, event: ToolEvent, context: ToolContext): ToolContext {
  if (context.requester || !event.toolName.includes('__')) {
    return context;
  }

  return { ...context, requester: findRun(runtime, event)?.sender ?? runtime.sessions.of(context.sessionKey).writer };
}

function block(blockReason: string): Result {
  return { block: true, blockReason };
}
