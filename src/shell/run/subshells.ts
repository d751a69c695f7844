import type { Context, Status } from '../context.ts';
import { nested } from '../limits.ts';
import { ABSENT, cellOf } from '../state/cells.ts';
import { contentsAt } from '../state/files.ts';
import { pipeKey } from '../state/keys.ts';
import { EMPTY, type Value } from '../values/value.ts';
import { runTraps } from './traps.ts';

/** Runs something in a copy of the shell: only what it writes to files and pipes lasts, unless it `mayShare` the shell. */
export function inSubshell(context: Context, action: (inner: Context) => Status, mayShare = false): Status {
  const { store } = context;
  const start = store.point;
  const exits: number[] = [];
  const inner = {
    ...context,
    streams: { ...context.streams },
    exits,
    traps: [],
    returns: context.returns && exits,
    loop: undefined,
  };
  const status = nested(() => action(inner));
  const endsNormally = exits.length === 0;
  finishShell(inner);
  store.revert(start, mayShare);
  return endsNormally ? status : undefined;
}

export function finishShell(context: Context): void {
  const { store, exits } = context;
  if (exits.length > 0) {
    store.rejoin(exits);
  }
  store.reachable = true;
  runTraps(context);
}

const NOTHING_YET = [cellOf([EMPTY])];
let openPipes = 0;

/** Runs something in a subshell and returns what it may print. */
export function capture(context: Context, action: (inner: Context) => unknown, mayShare = false): Value[] {
  const key = pipeKey(openPipes++);
  try {
    context.store.set(key, NOTHING_YET);
    inSubshell(
      context,
      (inner) => {
        inner.streams[1] = { key };
        action(inner);
      },
      mayShare,
    );
    const outputs = contentsAt(key, context);
    context.store.set(key, ABSENT);
    return outputs;
  } finally {
    openPipes--;
  }
}
