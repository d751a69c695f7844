import type { Deed, Obstacle } from '../types.ts';
import { frame, LIMITS, noteProgress, run, spend, TraceLimitError } from './state.ts';

type Unplaced = Deed extends infer Each ? (Each extends Deed ? Omit<Each, 'path' | 'offset'> : never) : never;

/** Notes what the present call does. It is placed where the first of `names` is written, if that is in a call in progress. */
export function record(deed: Unplaced, names: readonly string[] = []): void {
  if (!run.isAlive) {
    return;
  }
  const calls = run.frames.filter(({ call }) => call).toReversed();
  const spelled = (names.length > 0 ? calls : []).map(({ call, scope }) =>
    scope.module.script.text.slice(call!.from, Math.min(call!.to!, call!.from! + 2000)),
  );
  const index = names.map((name) => spelled.findIndex((text) => text.includes(name))).find((at) => at !== -1);
  const { call, scope } = calls[index ?? 0] ?? frame();
  recordPlaced({ ...deed, path: scope.module.script.path, offset: call?.from ?? 0 });
}

export function recordObstacle(obstacle: Obstacle): void {
  record({ kind: 'obstacle', obstacle });
}

/** Notes a deed whose place is known. */
export function recordPlaced(deed: Deed): void {
  const key = JSON.stringify(deed);
  spend(key.length / 32);
  if (!run.deeds.has(key)) {
    run.deeds.set(key, deed);
    run.patience = deed.kind === 'obstacle' ? LIMITS.blockedIdleSteps : run.patience;
    noteProgress();
  }
  if (run.deeds.size > LIMITS.deeds) {
    throw new TraceLimitError();
  }
}
