import type { Finding } from '../../../classify/types.ts';
import type { Pass } from '../../../gate/waiting/room.ts';
import { resolveRuntime } from '../runtime.ts';
import type { Api, ResultEvent, ToolContext } from '../types.ts';
import { finishInBackground, watchBackground } from './background.ts';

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
  findings: readonly Finding[];
  sessionKey?: string;
  params: Record<string, unknown>;
  /** What it printed in the background, once the agent has read that. */
  output?: string;
};

/** Some models number their calls afresh in every turn. */
export function nameCall(runId: string | undefined, toolCallId: string): string {
  return `${runId} ${toolCallId}`;
}

/** Hears the end of every call, even one that was blocked or that the host skipped. */
export function afterToolCall(api: Api, event: ResultEvent, _context: ToolContext): void {
  const runtime = resolveRuntime(api);
  const { runId, toolCallId = '', result, error } = event;
  const open = runtime.openCalls.get(nameCall(runId, toolCallId));
  if (!open) {
    return;
  }

  runtime.openCalls.delete(nameCall(runId, toolCallId));
  const details: Details = (result as { details?: Details } | undefined)?.details ?? {};
  const status = typeof details.status === 'string' ? details.status : error === undefined ? 'completed' : 'failed';
  const run = runtime.runs.get(runId ?? '');
  if (run) {
    run.batch.get(toolCallId)?.finish?.({ ...details, status });
    run.batch.delete(toolCallId);
    run.heldSince = undefined;
  }

  if (open.pass) {
    // The host's own figure includes the wait for approval.
    const durationMs = toNumber(details.durationMs) ?? (run?.admittedAt && Date.now() - run.admittedAt);
    runtime.room.finish(open.pass, {
      status,
      exitCode: toNumber(details.exitCode),
      durationMs,
      output: result ?? error,
    });
  }

  if (event.toolName === 'process') {
    finishInBackground(runtime, details);
  } else if (status === 'running' && typeof details.sessionId === 'string') {
    watchBackground(api, runtime, details.sessionId, open);
  } else if (typeof details.aggregated === 'string') {
    runtime.gate.takeNotes(open.findings, details.aggregated);
  }
}

function toNumber(value: unknown): number | undefined {
  return typeof value === 'number' ? value : undefined;
}
