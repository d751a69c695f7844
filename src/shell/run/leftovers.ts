import type { Context } from '../context.ts';
import { recordBlindSpot } from '../findings.ts';
import { shellReason } from '../reasons.ts';
import { ALIAS, NAME } from '../state/keys.ts';
import type { Point } from '../state/store.ts';
import type { CodePlace } from '../syntax/unit.ts';
import { literal } from '../values/value.ts';
import { anyNumberOf, summarize } from '../values/widen.ts';
import { callFunction } from './functions.ts';
import { inSubshell } from './subshells.ts';

/** In a shell that lives on, later text can use what this text defined without naming a guarded program. */
export function runLeftovers(start: Point, place: CodePlace, context: Context): void {
  const { store } = context;
  store.reachable = true;
  for (const key of store.changedSince(start)) {
    for (const { definition, items } of store.get(key)) {
      const mention = key[0] === ALIAS || NAME.test(key) ? summarize(items).mention : undefined;
      if (definition) {
        const call = { name: literal(key), program: key, words: [anyNumberOf([])], place };
        inSubshell(context, (inner) => callFunction(definition, call, inner));
      } else if (mention?.leading && (mention.call || key[0] === ALIAS)) {
        recordBlindSpot(shellReason('leftover'), mention, place, context);
      }
    }
  }
}
