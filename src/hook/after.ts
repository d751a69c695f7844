import { openTools } from './desk.ts';
import { toCall } from './gate.ts';
import { readResult } from './input.ts';
import type { RunningCall } from './running.ts';
import type { Hook, HookInput, Setup } from './types.ts';

/** Records how a call ended, and keeps what a later prompt should show of its output. */
export function afterCall(hook: Hook, input: HookInput, run: RunningCall, setup: Setup): void {
  const { gate, desk } = openTools(hook, setup);
  const call = { ...toCall(hook, input), toolCallId: run.toolCallId };
  const result = readResult(input);
  try {
    // It has run, so the person said yes in the host. Its code must not let it run again.
    const request = run.request === undefined ? undefined : desk.files.find(run.request);
    if (request) {
      desk.spend(request, [{ via: hook.name }]);
    }

    gate.finish(call, { ...result, durationMs: run.startedAt && Date.now() - run.startedAt, parent: run.record });
    gate.takeNotes(run.hasNote ? gate.classify(call.actions).findings : [], result.output);
  } finally {
    gate.recorder.close();
  }
}
