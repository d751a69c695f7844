import { randomUUID } from 'node:crypto';
import { overlaps } from '../../../classify/batch.ts';
import { probe } from '../../../doctor/protocol.ts';
import { failClosed } from '../../../gate/gate.ts';
import type { Call } from '../../../gate/types.ts';
import { findContact } from '../chat/contact.ts';
import { createConversation } from '../chat/conversation.ts';
import { doctorCommand, resolveRuntime, type Runtime } from '../runtime.ts';
import { isReadOnlyTool, readToolCall } from '../tools/read.ts';
import { type Api, currentConfig, type ToolContext, type ToolEvent } from '../types.ts';
import { nameCall } from './after-call.ts';
import { holdMs, resolveRun } from './run.ts';

type Result = { params: Record<string, unknown> } | { block: true; blockReason: string } | undefined;

/** The gate's door. It never throws, because the host would then block the call without saying why. */
export async function beforeToolCall(api: Api, event: ToolEvent, context: ToolContext): Promise<Result> {
  try {
    const runtime = resolveRuntime(api);
    return runtime.settings.enabled ? await check(api, runtime, event, context) : undefined;
  } catch (error) {
    const warn = (message: string): void => api.logger.error(`cloud-hitl: ${message}`);
    return block(failClosed(error, { warn, doctorCommand }).message);
  }
}

async function check(api: Api, runtime: Runtime, event: ToolEvent, context: ToolContext): Promise<Result> {
  if (event.params[probe.parameter] === true) {
    return block(probe.reply);
  }

  const enteredAt = Date.now();
  const { toolName, params, runId, toolCallId = randomUUID() } = event;
  const run = resolveRun(api, runtime, context, runId);
  run.isCodeMode ||= event.toolKind === 'code_mode_exec';
  const reading = readToolCall(event, { run, terminals: runtime.terminals, agentId: context.agentId });
  const { actions } = reading;
  const classification = runtime.gate.classify(actions);
  if (
    overlaps(
      [...run.batch.values()].flatMap((other) => other.actions),
      actions,
      runtime.classifyOptions,
    )
  ) {
    return block(runtime.gate.words.overlapping());
  }

  const { agentId, sessionKey } = context;
  const call: Call = {
    toolName,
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
  const admission = await runtime.room.check(call, {
    classification,
    conversation: () =>
      createConversation(api, runtime, { ...context, run }, findContact(api, runtime, context, runId)),
    holdMs: () => holdMs(run, currentConfig(api), enteredAt),
    signal: context.abortSignal,
  });
  if (admission.decision === 'deny') {
    return block(admission.message);
  }

  const { findings } = classification;
  run.admittedAt = Date.now();
  run.batch.set(toolCallId, { actions, finish: reading.start?.(findings.length > 0) });
  runtime.openCalls.set(nameCall(runId, toolCallId), { pass: admission.pass, findings, sessionKey, params });
  // Returning the parameters undoes whatever an earlier hook made of them.
  return actions.length > 0 ? { params } : undefined;
}

function block(blockReason: string): Result {
  return { block: true, blockReason };
}
