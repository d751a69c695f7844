import type { Context } from '../context.ts';
import { checkpoint } from '../findings.ts';
import { admit } from '../limits.ts';
import { outlivesShell } from '../state/keys.ts';
import { withoutHoles } from '../values/holes.ts';
import { runUnit } from './text.ts';

/** Replays what was typed into a shell earlier, for the state that it left. Its calls were judged at the time. */
export function recall(history: string, context: Context): void {
  const { store, session } = context;
  const { findings } = session;
  const start = store.point;
  const dropCalls = checkpoint(findings);
  admit(history.length);
  runUnit({ ...context, unit: { text: withoutHoles(history), marks: [] }, exits: [], traps: [] });

  // Files are on the disk by now, and may have changed since.
  for (const [key, old] of store.before(start)) {
    if (outlivesShell(key)) {
      store.set(key, old);
    }
  }

  // Another program may have read any of that text, so the state from before it stays possible.
  store.revert(start, true);
  dropCalls();
  findings.exposures.length = 0;
  findings.blindSpots.length = 0;
  findings.doubts.length = 0;
  findings.links.length = 0;
  findings.files.clear();
  session.copies = undefined;
}
