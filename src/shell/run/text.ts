// Running text as shell code, and deciding what to say when it cannot be read.
import type { Context, Status } from '../context.ts';
import { recordBlindSpot, recordDoubt } from '../findings.ts';
import { checkSize, nested, spend } from '../limits.ts';
import { findLink, withFileContents } from '../state/files.ts';
import { forgetVariables } from '../state/variables.ts';
import { findForeignMention } from '../syntax/dialects.ts';
import { parse } from '../syntax/parse.ts';
import type { ParsedScript, ParseError } from '../syntax/parse.ts';
import { innerUnit } from '../syntax/unit.ts';
import type { Place } from '../syntax/unit.ts';
import { HOLE, holesIn, isDetached, isKnown, ORIGINS, soleHole } from '../values/holes.ts';
import { findMention } from '../values/mentions.ts';
import { madeFrom, replaceIn } from '../values/value.ts';
import type { Value } from '../values/value.ts';
import { summarize } from '../values/widen.ts';
import { runStatement, runStatements } from './statements.ts';

/** Runs a string in the present shell, as `eval` does. `runner` names what runs it. */
export function runText(text: Value, runner: string, place: Place, context: Context): Status {
  const code = prepareCode(text, `The text that ${runner} runs`, place, context);
  if (!code) {
    return undefined;
  }
  const via = context.via.at(-1) === runner ? context.via : [...context.via, runner];
  return runUnit({ ...context, unit: innerUnit(code, place), via });
}

/** Returns text that is fit to parse, or `undefined` when nothing of it is known. */
export function prepareCode(text: Value, subject: string, place: Place, context: Context): Value | undefined {
  if (isKnown(text.text)) {
    return text;
  }
  const code = withFileContents(text, context);
  if (soleHole(code.text.trim())) {
    runUnreadable(code, subject, place, context);
    return undefined;
  }
  // An unknown argument in the text is taken for a word, unless there is a sign that it holds code.
  const suspect = holesIn(code.text).find(({ mention, origin }) => mention?.call || origin === 'decoded');
  if (suspect) {
    recordBlindSpot(`${subject} has a part that cannot be read.`, suspect.mention, place, context);
  }
  return replaceIn(code, HOLE, (hole, index) =>
    isDetached(code.text, index, true) ? madeFrom([code], ` ${hole}`) : undefined,
  );
}

export function runUnit(context: Context): Status {
  const { unit, dialect } = context;
  const script = parseOnce(unit.text, context);

  const foreign =
    dialect === 'zsh' || dialect === 'powershell' ? findForeignMention(script, unit.text, dialect) : undefined;
  if (foreign) {
    recordBlindSpot(
      `The command uses ${dialect} syntax that is not followed.`,
      foreign,
      { unit, position: 0 },
      context,
    );
  }
  return nested(() => runScript(script, { pos: 0, end: unit.text.length }, context));
}

// A script in a loop is run many times.
function parseOnce(text: string, { session, unit }: Context): ParsedScript {
  checkSize(text.length);
  const parsed = unit.outer || unit.file ? (session.parsed ??= new Map()) : undefined;
  const known = parsed?.get(text);
  spend(4 + text.length / (known ? 32 : 1));
  const script = known ?? parse(text);
  parsed?.set(text, script);
  return script;
}

export function runScript(
  script: ParsedScript | undefined,
  { pos, end }: { pos: number; end: number },
  context: Context,
): Status {
  const { unit, store } = context;
  const error = script ? script.errors?.find((found) => !isPlaceholder(found, unit.text)) : { pos, message: 'depth' };
  if (error) {
    const place = { unit, position: error.pos };
    const text = unit.text.slice(pos, end);
    const mention = findMention(text) ?? findMention(text.replace(/["'\\]/g, ''));
    const isTooDeep = /depth|nest/.test(error.message);
    const reason = isTooDeep
      ? "The command is past the parser's limit on nesting."
      : 'The shell text has a syntax error, and part of it may still run.';
    if (mention || isTooDeep) {
      recordBlindSpot(reason, mention, place, context);
    } else if (!context.inStartupFile) {
      recordDoubt(reason, place, context);
    }
  }
  if (!script || unit.outer || unit.file || pos > 0) {
    const start = store.point;
    const status = runStatements(script?.commands ?? [], context);
    // After a syntax error, some of what the parser recovered does not happen.
    if (script?.errors) {
      store.revert(start, true);
    }
    return script?.errors ? undefined : status;
  }
  // In a terminal, what follows `exit` goes to the shell around this one.
  for (const statement of script.commands) {
    store.reachable ||= context.session.options.interactive !== undefined;
    if (store.reachable) {
      runStatement(statement, context);
    }
  }
  return undefined;
}

// Documentation writes `--RegionId <region-id>`. The parser recovers the whole command, so nothing is hidden.
function isPlaceholder({ message, pos }: ParseError, text: string): boolean {
  return (
    message === 'expected redirect target' && /<[^<>\n$`()]+>[ \t]*$/.test(text.slice(Math.max(0, pos - 100), pos))
  );
}

/**
 * Code that cannot be read is a blind spot if it is linked to a guarded program, or if the command itself decodes,
 * downloads or writes it. Otherwise it is a doubt, which the rest of the command settles. `subject` starts the reason.
 */
export function runUnreadable(code: Value, subject: string, place: Place, context: Context): Status {
  if (judgeUnreadable(code, subject, place, context)) {
    forgetVariables(context);
  }
  return undefined;
}

/** Returns whether the code is of any concern. */
export function judgeUnreadable(code: Value, subject: string, place: Place, context: Context): boolean {
  const { origin } = summarize([code]);
  const mention = findLink([code], context);
  if (context.inStartupFile && !mention?.call) {
    return false;
  }
  const isMade = ORIGINS.indexOf(origin) >= ORIGINS.indexOf('computed');
  if (mention || isMade) {
    recordBlindSpot(
      `${subject} is ${isMade ? origin : 'put together'} by the command, and cannot be read.`,
      mention,
      place,
      context,
    );
  } else if (origin === 'opaque' && place.unit.written) {
    recordBlindSpot(`${subject} is written by the command, and cannot be read.`, undefined, place, context);
  } else if (origin !== 'trusted') {
    recordDoubt(`${subject} cannot be read.`, place, context);
  }
  return mention !== undefined || origin !== 'trusted';
}
