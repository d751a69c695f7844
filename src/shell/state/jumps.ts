import type { Context } from '../context.ts';
import { ABSENT, cellOf } from './cells.ts';
import { JUMPING } from './keys.ts';

/**
 * Adds the paths on which zsh leaves the loops, function or subshell around this point where bash goes on: after an
 * expansion that only bash has, or a `break` or `return` that is meant for something further out.
 */
export function mayJump({ store, loop, returns, exits }: Context): void {
  for (let target = loop; target; target = target.outer) {
    store.park(target.breaks);
    store.park(target.continues);
  }
  store.set(JUMPING, [cellOf([])]);
  store.park(returns ?? exits);
  store.set(JUMPING, ABSENT);
}

/** Carries on a jump that has left a function. */
export function continueJump(context: Context): void {
  if (context.dialect === 'zsh' && context.store.get(JUMPING) !== ABSENT) {
    context.store.set(JUMPING, ABSENT);
    mayJump(context);
  }
}
