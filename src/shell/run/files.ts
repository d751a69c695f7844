// A script file that can reach no guarded name needs less care than one that can.
import type { Context, Status } from '../context.ts';
import { checkpoint } from '../findings.ts';
import { withinDetail } from '../limits.ts';
import { itemsOf } from '../state/cells.ts';
import { POSITIONAL } from '../state/keys.ts';
import { forgetVariables } from '../state/variables.ts';
import type { ParsedScript } from '../syntax/parse.ts';
import { holdsGuardedName, isPlainScript, namesGuardedScript } from './reach.ts';
import { skim } from './skim.ts';

/** Runs the file in `context.unit`. `follow` does so in full detail. */
export function runFile(script: ParsedScript, context: Context, follow: () => Status): Status {
  const { session, store, traps } = context;
  const { findings, readers } = session;
  if (!isPlainScript(context)) {
    findings.guardedCount++;
    return follow();
  }
  if (context.skimming) {
    return skim(script, context);
  }

  const start = {
    point: store.point,
    traps: traps.length,
    doubts: findings.doubts.length,
    guarded: findings.guardedCount,
  };
  const words = itemsOf(store.get(POSITIONAL));
  const isApart = () => findings.guardedCount === start.guarded && !holdsGuardedName(words, context);
  const startOver = () => {
    store.resume([start.point]);
    traps.length = start.traps;
    session.readers = readers;
  };

  const dropCalls = checkpoint(findings);
  const followed = withinDetail(follow);
  if (!followed) {
    startOver();
    const canSkim = isApart() && !namesGuardedScript(words, context);
    if (canSkim) {
      skim(script, context);
    }
    if (!canSkim || findings.guardedCount > start.guarded) {
      startOver();
      dropCalls();
      session.skimmed?.clear();
      return follow();
    }
    store.resume([start.point, store.point]);
    forgetVariables(context);
  }
  // What cannot be read in a build script has nothing to do with a guarded call beside it.
  if (findings.doubts.length > start.doubts && context.process > 0 && isApart()) {
    findings.doubts.length = start.doubts;
  }
  return followed?.result;
}
