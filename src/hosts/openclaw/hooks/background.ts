import { setTimeout } from 'node:timers/promises';
import type { Pass } from '../../../gate/waiting/room.ts';
import type { Runtime } from '../runtime.ts';
import type { Api, Details } from '../types.ts';

const FIRST_LOOK_MS = 1000;
const LONGEST_PAUSE_MS = 15_000;

/** A recorded command that went on in the background. It has `output` once the agent has read its end. */
export type Background = { pass: Pass; output?: string };

/** Records how the command ends. No hook fires then, but the host keeps a task for it. */
export function watchBackground(api: Api, runtime: Runtime, processId: string, pass: Pass): void {
  const command = { pass };
  runtime.background.set(processId, command);
  follow(api, runtime, processId, command).catch((error: Error) =>
    runtime.warn(`The end of a background command could not be recorded: ${error.message}`),
  );
}

/** Takes the output of a background command from the agent's own look at it. */
export function readBackground({ background, gate }: Runtime, { sessionId, status, aggregated }: Details): void {
  const command = background.get(String(sessionId));
  if (command && status !== 'running' && typeof aggregated === 'string') {
    command.output = aggregated;
    background.delete(String(sessionId));
    gate.takeNotes(command.pass.findings, aggregated);
  }
}

async function follow(api: Api, { room }: Runtime, processId: string, command: Background): Promise<void> {
  const tasks = api.runtime.tasks.async.runs.bindSession({ sessionKey: command.pass.call.sessionKey ?? '' });
  const handedOverAt = Date.now();
  for (let pause = FIRST_LOOK_MS; ; pause = Math.min(pause * 1.2, LONGEST_PAUSE_MS)) {
    await setTimeout(pause, undefined, { ref: false });
    const task = (await tasks.list()).find(({ sourceId }) => sourceId === processId);
    if (!task) {
      throw new Error('the host keeps no task for it.');
    }

    if (task.status !== 'running' && task.status !== 'queued') {
      const exitCode = task.status === 'succeeded' ? '0' : /exit code (\d+)/.exec(task.error ?? '')?.[1];
      room.finish(command.pass, {
        status: exitCode === undefined ? 'failed' : 'completed',
        exitCode: exitCode === undefined ? undefined : Number(exitCode),
        durationMs: (task.endedAt ?? Date.now()) - (task.startedAt ?? handedOverAt),
        output: command.output ?? task.error,
      });
      return;
    }
  }
}
