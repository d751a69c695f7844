// Deciding what to say about code that cannot be read.
import type { Reason } from '../model/reason.ts';
import type { Context } from './context.ts';
import { recordBlindSpot, recordDoubt } from './findings.ts';
import { listLines } from './programs/text/lines.ts';
import { shellReason } from './reasons.ts';
import { findLink, withFileContents } from './state/files.ts';
import { inheritedText } from './state/inherited.ts';
import { forgetVariables } from './state/variables.ts';
import type { CodePlace } from './syntax/unit.ts';
import { HOLE, holesIn, isDetached, isFetched, isKnown, soleHole } from './values/holes.ts';
import { findMention, type Mention } from './values/mentions.ts';
import { literal, madeFrom, replaceIn, type Value } from './values/value.ts';
import { summarize } from './values/widen.ts';

/**
 * Code that cannot be read is a blind spot if it is linked to a guarded program, or if the command itself decodes,
 * downloads or writes it. Otherwise it is a doubt, which the rest of the command settles. `subject` starts the reason.
 */
export function runUnreadable(code: Value, subject: Reason, place: CodePlace, context: Context): undefined {
  if (judgeUnreadable(code, subject, place, context)) {
    forgetVariables(context);
  }
}

/** Returns whether the code is of any concern. */
export function judgeUnreadable(code: Value, subject: Reason, place: CodePlace, context: Context): boolean {
  const { origin } = summarize([code]);
  const mention = findLink([code], context) ?? findInherited(code, context);
  if ((context.inStartupFile && !mention?.call) || (context.skimming && !mention && !isFetched(origin))) {
    return false;
  }
  const isMade = origin === 'computed' || isFetched(origin);
  if (mention || isMade) {
    recordBlindSpot(shellReason(isMade ? origin : 'assembled', { subject }), mention, place, context);
  } else if (origin === 'opaque' && place.unit.written) {
    recordBlindSpot(shellReason('written', { subject }), undefined, place, context);
  } else if (origin !== 'trusted') {
    recordDoubt(shellReason('unreadable', { subject }), place, context);
  }
  return mention !== undefined || origin !== 'trusted';
}

/** Returns text that is fit to parse, or `undefined` when nothing of it is known. */
export function prepareCode(text: Value, subject: Reason, place: CodePlace, context: Context): Value | undefined {
  if (isKnown(text.text)) {
    return text;
  }
  const code = withFileContents(withFilteredFile(text, context), context);
  if (soleHole(code.text.trim())) {
    runUnreadable(code, subject, place, context);
    return undefined;
  }
  // An unknown argument in the text is taken for a word, unless there is a sign that it holds code.
  const suspect = holesIn(code.text).find(({ mention, origin }) => mention?.call || origin === 'decoded');
  if (suspect) {
    recordBlindSpot(shellReason('partlyUnreadable', { subject }), suspect.mention, place, context);
  }
  return replaceIn(code, HOLE, (hole, index) =>
    isDetached(code.text, index, true) ? madeFrom([code], ` ${hole}`) : undefined,
  );
}

// As in `source <(grep -v '^#' .env)`.
function withFilteredFile(code: Value, context: Context): Value {
  const hole = soleHole(code.text.trim());
  if (hole?.origin !== 'opaque' || !hole.filtered || findLink([code], context)?.call) {
    return code;
  }
  const spell = (start: string) => [withFileContents(literal(start), context).text].find(isKnown);
  const lines = listLines(code.text.trim(), spell);
  return lines ? madeFrom([code], lines.join('\n').replaceAll('\r', '')) : code;
}

function findInherited(code: Value, context: Context): Mention | undefined {
  const mention = findMention(inheritedText(code, context) ?? '');
  return mention?.leading || mention?.call ? { ...mention, glimpse: [] } : undefined;
}
