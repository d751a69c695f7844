// The two ways to follow a loop: round by round, or all rounds at once up to a fixed point.
import type { Context, Loop, Status } from '../context.ts';
import { checkpoint } from '../findings.ts';
import { isStrained, LIMITS } from '../limits.ts';
import { widenBinding } from '../state/cells.ts';
import type { Point } from '../state/store.ts';
import type { ArithmeticFor, For, Select, While } from '../syntax/parse.ts';
import { runStatements } from './statements.ts';

export type LoopContext = Context & { loop: Loop };

export function canUnroll(rounds: number, { unrolled }: Context): boolean {
  return rounds * unrolled <= (isStrained() && unrolled > 1 ? 1 : LIMITS.unrolled);
}

export function unroll<Item>(
  items: readonly Item[],
  context: Context,
  runRound: (item: Item, inner: LoopContext) => void,
): Status {
  return inLoop(context, Math.max(items.length, 1), (inner) => {
    for (const item of items) {
      if (inner.store.reachable) {
        runRound(item, inner);
      }
    }
    inner.store.park(inner.loop.breaks);
  });
}

export function inLoop(context: Context, rounds: number, action: (inner: LoopContext) => void): undefined {
  const { store } = context;
  const loop = { breaks: [] as Point[], continues: [], outer: context.loop };
  action({ ...context, loop, repeated: true, unrolled: context.unrolled * rounds });
  // Even an endless loop ends on an error, and the shell may then go on.
  store.resume(loop.breaks.length === 0 && store.reachable ? [store.point] : loop.breaks);
}

export function runBody({ body }: For | Select | While | ArithmeticFor, context: Context): void {
  const loop = context.loop!;
  loop.continues = [];
  runStatements(body.commands, context);
  context.store.rejoin(loop.continues);
}

const EXACT_ROUNDS = 3;

/** Runs rounds until one more would bring no new state. Values that keep changing are widened. */
export function repeat({ store, session, streams }: Context, runRound: () => unknown): void {
  const drop = checkpoint(session.findings);
  for (const stream of Object.values(streams)) {
    // Which round reads which part of the input is not known.
    if (stream?.contents) {
      stream.used = true;
    }
  }
  for (let round = 1; store.reachable; round++) {
    const exactRounds = isStrained() ? 1 : EXACT_ROUNDS;
    const start = store.point;
    drop();
    runRound();
    if (!store.reachable) {
      return;
    }
    store.resume([start, store.point]);
    for (const key of round >= exactRounds ? store.changedSince(start) : []) {
      store.set(key, widenBinding(store.get(key), round > 2 * exactRounds));
    }
    if (store.changedSince(start).length === 0) {
      return;
    }
  }
}
