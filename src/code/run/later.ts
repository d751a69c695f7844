// Code that runs at an unknown time: callbacks, and what a library or the language calls by itself.
import type { Value } from '../values/types.ts';
import { NONE, union } from '../values/value.ts';
import { maybe, replay, watch } from './cells.ts';
import { repeat } from './loops.ts';
import { frame, run, spend } from './state.ts';

/**
 * Follows code that runs at an unknown time, and perhaps often. It is followed now, what it writes may turn up at any
 * later point, and it is followed again at the end if anything that it read has changed.
 */
export function callLater(action: () => Value, isRepeated = true): Value {
  const from = run.history.length;
  let result = NONE;
  const once = () => {
    result = union(result, action());
  };
  const { start, cells } = watch(() => (isRepeated ? repeat(once) : maybe(once)));
  spend((run.history.length - from) / 8);
  for (const { cell, value } of run.history.slice(from)) {
    cell.sticky = cell.born < start ? union(cell.sticky ?? NONE, value) : cell.sticky;
  }
  const end = run.clock;
  const isStale = () => [...cells].some(({ writtenAt }) => writtenAt > end);
  postpone(isStale, () => run.library.handOver(action()), run.frames);
  return result;
}

/** Makes a call at the end if it is due then, as if from these frames. */
export function postpone(isDue: () => boolean, call: () => unknown, from = [frame()]): void {
  // Without their closures, the frames do not count as recursion.
  run.postponed.push({ isDue, call, frames: from.map((each) => ({ ...each, closure: undefined })) });
}

/** The postponed calls may run at any moment, so they see every value that a variable ever had. */
export function runPostponed(): void {
  let replayed = 0;
  for (const { isDue, call, frames } of run.postponed) {
    if (isDue()) {
      replay(replayed);
      replayed = run.history.length;
      run.frames = frames;
      maybe(call);
    }
  }
}
