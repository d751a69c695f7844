import type { Context, Status } from '../context.ts';
import { recordBlindSpot, recordDoubt } from '../findings.ts';
import { checkSize, nested, spend } from '../limits.ts';
import { shellReason } from '../reasons.ts';
import { findForeignMention } from '../syntax/dialects.ts';
import { parseAgain, type ParsedScript, type ParseError } from '../syntax/parse.ts';
import { type CodePlace, innerUnit, type Stretch } from '../syntax/unit.ts';
import { MISLEADING, toBash } from '../syntax/zsh.ts';
import { prepareCode } from '../unreadable.ts';
import { findMention } from '../values/mentions.ts';
import type { Value } from '../values/value.ts';
import { runFile } from './files.ts';
import { runStatement, runStatements } from './statements.ts';

/** Runs a string in the present shell, as `eval` does. `runner` names what runs it. */
export function runText(text: Value, runner: string, place: CodePlace, context: Context): Status {
  const code = prepareCode(text, shellReason('textRunBy', { runner }), place, context);
  if (!code) {
    return undefined;
  }
  const via = context.via.at(-1) === runner ? context.via : [...context.via, runner];
  return runUnit({ ...context, unit: innerUnit(code, place), via });
}

export function runUnit(context: Context): Status {
  const script = parseOnce(context.unit.text, context);
  const isZsh = context.dialect === 'zsh' && (script.errors !== undefined || MISLEADING.test(context.unit.text));
  return isZsh ? runZsh(context) : runParsed(script, context);
}

const MOST_RECOVERIES = 12;

// What the parser still stumbles over may be good zsh, so the text after it is run too.
function runZsh(context: Context): Status {
  const { text: whole, marks } = toBash(context.unit);
  let text = whole;
  for (let count = 0; count < (context.inStartupFile ? 1 : MOST_RECOVERIES); count++) {
    const script = parseOnce(text, context);
    const status = runParsed(script, { ...context, unit: { ...context.unit, text, marks, lineStarts: undefined } });
    const stop = Math.max(script.errors?.at(-1)?.pos ?? text.length, script.commands.at(-1)?.end ?? 0);
    const skipped = text.slice(stop).search(/(?<=[;\n]|&&|\|\|)\s*\S/);
    if (skipped === -1) {
      return status;
    }
    text = text.slice(0, stop + skipped).replace(/[^\n]/g, ' ') + text.slice(stop + skipped);
  }
  return undefined;
}

function runParsed(script: ParsedScript, context: Context): Status {
  const { unit, dialect } = context;
  const foreign =
    dialect === 'zsh' || dialect === 'powershell' ? findForeignMention(script, unit.text, dialect) : undefined;
  if (foreign) {
    recordBlindSpot(shellReason('foreignSyntax', { dialect }), foreign, { unit, position: 0 }, context);
  }
  const follow = () => nested(() => runScript(script, { pos: 0, end: unit.text.length }, context));
  return unit.file === undefined ? follow() : runFile(script, context, follow);
}

// A script in a loop is run many times.
function parseOnce(text: string, { session, unit }: Context): ParsedScript {
  checkSize(text.length);
  const parsed = unit.outer || unit.file ? (session.parsed ??= new Map()) : undefined;
  const known = parsed?.get(text);
  spend(4 + text.length / (known ? 32 : 1));
  const script = known ?? parseAgain(text);
  parsed?.set(text, script);
  return script;
}

export function runScript(script: ParsedScript | undefined, { pos, end }: Stretch, context: Context): Status {
  const { unit, store } = context;
  const error = script ? script.errors?.find((found) => !isPlaceholder(found, unit.text)) : { pos, message: 'depth' };
  if (error) {
    const place = { unit, position: error.pos };
    const text = unit.text.slice(pos, end);
    const mention = findMention(text) ?? findMention(text.replace(/["'\\]/g, ''));
    const isTooDeep = /depth|nest/.test(error.message);
    const reason = shellReason(isTooDeep ? 'tooDeepToParse' : 'syntaxError');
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
