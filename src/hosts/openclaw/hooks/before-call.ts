import { randomUUID } from 'node:crypto';
import { redactText } from '../../../redact/text.ts';
import type { Classification } from '../../../classify/types.ts';
import { probe } from '../../../doctor/protocol.ts';
import { toAgent } from '../../../prompt/agent.ts';
import { createConversation } from '../chat/conversation.ts';
import { findOrigin } from '../chat/origin.ts';
import { resolveRuntime, type Runtime } from '../runtime.ts';
import { overlaps } from '../tools/batch.ts';
import { isReadOnlyTool, readToolCall } from '../tools/read.ts';
import { type Api, currentConfig, type ToolContext, type ToolEvent } from '../types.ts';
import { holdMs, resolveRun } from './run.ts';

type Result = { params: Record<string, unknown> } | { block: true; blockReason: string } | undefined;

/** The gate's door. It never throws, because the host would then block the call without saying why. */
export async function beforeToolCall(api: Api, event: ToolEvent, context: ToolContext): Promise<Result> {
  try {
    const runtime = resolveRuntime(api);
    return runtime.settings.enabled ? await check(api, runtime, event, context) : undefined;
  } catch (error) {
    const cause = redactText(error instanceof Error ? error.message : String(error));
    api.logger.error(`cloud-hitl: a call was blocked. ${cause}`);
    return block(toAgent.broken(cause));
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
  const reading = readToolCall(event, { run, runtime, agentId: context.agentId });
  const classification = reading.classify();
  if (runtime.settingsError && needsSettings(classification)) {
    return block(toAgent.broken(runtime.settingsError));
  }

  if (reading.step && overlaps(run.batch, reading.step, classification, runtime.classifyOptions)) {
    return block(toAgent.overlapping());
  }

  const reason = await runtime.gate.check({
    toolName,
    toolCallId,
    runId,
    agentId: context.agentId,
    sessionKey: context.sessionKey,
    parameters: params,
    classification,
    reclassify: reading.classify,
    isReadOnly: isReadOnlyTool(event),
    conversation: () => createConversation(api, runtime, context, findOrigin(api, runtime, context, runId)),
    holdMs: () => holdMs(run, currentConfig(api), enteredAt),
    signal: context.abortSignal,
  });
  if (reason !== undefined) {
    return block(reason);
  }

  run.batch.set(toolCallId, { step: reading.step, classification, finish: reading.start?.() });
  // Returning the parameters undoes whatever an earlier hook made of them.
  return reading.runsCommands || classification.findings.length > 0 ? { params } : undefined;
}

// `openclaw cloud-hitl doctor` has to keep working, as it is how the fault is found.
function needsSettings({ findings }: Classification): boolean {
  return findings.some(({ operation }) => operation.cli !== 'openclaw' || operation.effect !== 'read');
}

function block(blockReason: string): Result {
  return { block: true, blockReason };
}
