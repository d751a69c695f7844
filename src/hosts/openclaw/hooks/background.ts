import { setTimeout } from 'node:timers/promises';
import type { Runtime } from '../runtime.ts';
import type { Api } from '../types.ts';
import type { Details, OpenCall } from './after-call.ts';

const FIRST_LOOK_MS = 1000;
const LONGEST_PAUSE_MS = 15_000;

/** Follows a recorded command that went on in the background. No hook fires at its end, but the host keeps a task for it. */
export function watchBackground(api: Api, runtime: Runtime, processId: string, open: OpenCall): void {
  if (open.pass && open.sessionKey) {
    runtime.background.set(processId, open);
    follow(api, runtime, processId, open).catch((error: Error) =>
      runtime.warn(`The end of a background command could not be recorded: ${error.message}`),
    );
  }
}

/** Takes the output of a background command from the agent's own look at it. */
export function finishInBackground({ background, gate }: Runtime, { sessionId, status, aggregated }: Details): void {
  const open = background.get(String(sessionId));
  if (open && status !== 'running' && typeof aggregated === 'string') {
    open.output = aggregated;
    background.delete(String(sessionId));
    gate.takeNotes(open.findings, aggregated);
  }
}

async function follow(api: Api, { room }: Runtime, processId: string, open: OpenCall): Promise<void> {
  const tasks = api.runtime.tasks.async.runs.bindSession({ sessionKey: open.sessionKey! });
  const handedOverAt = Date.now();
  for (let pause = FIRST_LOOK_MS; ; pause = Math.min(pause * 1.2, LONGEST_PAUSE_MS)) {
    await setTimeout(pause, undefined, { ref: false });
    const task = (await tasks.list()).find(({ sourceId }) => sourceId === processId);
    if (!task) {
      throw new Error('the host keeps no task for it.');
    }

    if (task.status !== 'running' && task.status !== 'queued') {
      const exitCode = task.status === 'succeeded' ? '0' : /exit code (\d+)/.exec(task.error ?? '')?.[1];
      room.finish(open.pass!, {
        status: exitCode === undefined ? 'failed' : 'completed',
        exitCode: exitCode === undefined ? undefined : Number(exitCode),
        durationMs: (task.endedAt ?? Date.now()) - (task.startedAt ?? handedOverAt),
        output: open.output ?? task.error,
      });
      return;
    }
  }
}
