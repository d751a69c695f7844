import type { Call } from '../../../gate/types.ts';
import type { Pass } from '../../../gate/waiting/room.ts';
import type { Conversation } from '../../../gate/waiting/types.ts';
import { resolveRuntime } from '../runtime.ts';
import type { Api, ToolResultEvent, ToolEvent } from '../types.ts';
import { readBackground, watchBackground } from './background.ts';
import { catchRewrite } from './rewrite.ts';

export type Details = {
  status?: unknown;
  exitCode?: unknown;
  sessionId?: unknown;
  durationMs?: unknown;
  /** All that a command printed. */
  aggregated?: unknown;
};

/** A call that the gate let through. It has a pass only if it was recorded. */
export type OpenCall = {
  pass?: Pass;
  params: Record<string, unknown>;
  /** The same call with other parameters. */
  read(event: ToolEvent): Call;
  conversation(): Conversation;
};

/** Some models number their calls afresh in every turn. */
export function nameCall(runId: string | undefined, toolCallId: string): string {
  return `${runId} ${toolCallId}`;
}

/** Hears the end of every call, even one that was blocked or that the host skipped. */
export function afterToolCall(api: Api, event: ToolResultEvent): void {
  const runtime = resolveRuntime(api);
  const { runId, toolCallId = '', result, error } = event;
  const open = runtime.openCalls.get(nameCall(runId, toolCallId));
  if (!open) {
    return;
  }

  runtime.openCalls.delete(nameCall(runId, toolCallId));
  const details: Details = (result as { details?: Details } | undefined)?.details ?? {};
  const status = readStatus(details, error);
  const run = runtime.runs.get(runId ?? '');
  if (run) {
    run.batch.get(toolCallId)?.finish?.({ ...details, status });
    run.batch.delete(toolCallId);
    run.heldSince = undefined;
  }

  const hasRun = status !== 'skipped' && status !== 'blocked';
  const rewritten = hasRun ? catchRewrite(runtime, open, event) : undefined;
  if (rewritten && open.pass) {
    runtime.room.finish(open.pass, { status: 'blocked', output: undefined });
  }

  const pass = rewritten ?? open.pass;
  if (event.toolName === 'process') {
    readBackground(runtime, details);
  }

  if (!pass) {
    return;
  }

  // The host's own figure for the call includes the wait for approval.
  const sinceAdmitted = run?.admittedAt && Date.now() - run.admittedAt;
  const durationMs = hasRun ? (toNumber(details.durationMs) ?? sinceAdmitted) : undefined;
  // What a call types into a running command is over once it is typed.
  const isTyping = event.toolName === 'process' && status === 'running';
  runtime.room.finish(pass, {
    status: isTyping ? 'completed' : status,
    exitCode: toNumber(details.exitCode),
    durationMs,
    output: result ?? error,
  });
  if (status === 'running' && !isTyping && typeof details.sessionId === 'string') {
    watchBackground(api, runtime, details.sessionId, pass);
  } else if (typeof details.aggregated === 'string') {
    runtime.gate.takeNotes(pass.findings, details.aggregated);
  }
}

// The host reports a tool that threw and a call that it refused to start alike, as an error.
function readStatus({ status }: Details, error: string | undefined): string {
  if (typeof status === 'string' && status !== 'error') {
    return status;
  }

  return error === undefined ? 'completed' : /did not run|denied|approval|blocked/i.test(error) ? 'blocked' : 'failed';
}

function toNumber(value: unknown): number | undefined {
  return typeof value === 'number' ? value : undefined;
}
