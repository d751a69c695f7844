import type { Context, Status } from '../context.ts';
import type { Point } from './store.ts';

/** Follows each possibility from the same state, and goes on from all their ends. */
export function forEachChoice<Choice>(
  choices: readonly Choice[],
  { store }: Context,
  action: (choice: Choice) => Status,
): Status {
  if (choices.length === 1) {
    return action(choices[0]!);
  }
  const ends: Point[] = [];
  const statuses = new Set<Status>();
  let start = store.point;
  for (const choice of choices) {
    store.resume([start]);
    start = store.point;
    statuses.add(action(choice));
    store.park(ends);
  }
  store.resume(choices.length === 0 ? [start] : ends);
  return statuses.size === 1 ? [...statuses][0] : undefined;
}

/** Follows something that may also leave every variable as it was. */
export function mayFail({ store }: Context, action: () => unknown): undefined {
  const start = store.point;
  action();
  store.revert(start, true);
}
