import type { Runtime } from '../runtime.ts';
import type { ResultEvent } from '../types.ts';

export type Details = { status?: unknown; exitCode?: unknown; sessionId?: unknown };

/** Hears the end of every call, even one that was blocked or that the host skipped. */
export function afterToolCall({ gate, runs }: Runtime, event: ResultEvent): void {
  const { runId, toolCallId = '', result, error, durationMs } = event;
  const details: Details = (result as { details?: Details } | undefined)?.details ?? {};
  const status = typeof details.status === 'string' ? details.status : error === undefined ? 'completed' : 'failed';
  const run = runs.get(runId ?? '');
  const started = run?.batch.get(toolCallId);
  if (run && started) {
    run.batch.delete(toolCallId);
    run.heldSince = undefined;
    started.finish?.({ ...details, status });
  }

  const exitCode = typeof details.exitCode === 'number' ? details.exitCode : undefined;
  gate.finish({ runId, toolCallId }, { status, exitCode, durationMs, output: result ?? error });
}
