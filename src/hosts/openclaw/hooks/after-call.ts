import type { Pass } from '../../../gate/waiting/room.ts';
import { resolveRuntime, type Runtime } from '../runtime.ts';
import type { Api, Details, ToolResultEvent } from '../types.ts';
import { readBackground, watchBackground } from './background.ts';
import { catchRewrite } from './rewrite.ts';
import { findRun } from './run.ts';

type Result = { details: Details; status: string; durationMs?: number };

/** The host reports a tool that threw and a call that it refused to start alike, so only its own words tell them apart. */
const hostRefusal = /did not run|exec denied|tool call blocked|approval/i;

/** Hears the end of every call, even one that was blocked or that the host skipped. */
export function afterToolCall(api: Api, event: ToolResultEvent): void {
  const runtime = resolveRuntime(api);
  const { toolCallId = '', result, error } = event;
  const run = findRun(runtime, event);
  if (!run) {
    return;
  }

  // The host takes the end of any call for progress, so the next one can be held in full.
  run.heldSince = undefined;
  const open = run.openCalls.get(toolCallId);
  if (!open) {
    return;
  }

  const details: Details = (result as { details?: Details } | undefined)?.details ?? {};
  const status = readStatus(details, error);
  run.openCalls.delete(toolCallId);
  open.finish?.({ ...details, status });

  const hasRun = status !== 'skipped' && status !== 'blocked';
  const rewritten = hasRun ? catchRewrite(runtime, open, event) : undefined;
  if (rewritten && open.pass) {
    runtime.room.finish(open.pass, { status: 'blocked', output: undefined });
  }

  if (event.toolName === 'process') {
    readBackground(runtime, details);
  }

  const pass = rewritten ?? open.pass;
  if (pass) {
    // The host's own figure for the call includes the wait for approval.
    const durationMs = hasRun ? (toNumber(details.durationMs) ?? Date.now() - run.admittedAt) : undefined;
    recordResult(api, runtime, pass, event, { details, status, durationMs });
  }
}

function recordResult(api: Api, runtime: Runtime, pass: Pass, event: ToolResultEvent, result: Result): void {
  const { details, durationMs } = result;
  // What a call types into a running command is over once it is typed.
  const status = event.toolName === 'process' && result.status === 'running' ? 'completed' : result.status;
  const output = event.result ?? event.error;
  runtime.room.finish(pass, { status, exitCode: toNumber(details.exitCode), durationMs, output });
  if (status === 'running' && typeof details.sessionId === 'string') {
    watchBackground(api, runtime, details.sessionId, pass);
  } else if (typeof details.aggregated === 'string') {
    runtime.gate.takeNotes(pass.findings, details.aggregated);
  }
}

function readStatus({ status }: Details, error: string | undefined): string {
  if (typeof status === 'string' && status !== 'error') {
    return status;
  }

  if (error === undefined) {
    return status === 'error' ? 'failed' : 'completed';
  }

  return hostRefusal.test(error) ? 'blocked' : 'failed';
}

function toNumber(value: unknown): number | undefined {
  return typeof value === 'number' ? value : undefined;
}
