// Code that is not traced is only searched. It is a blind spot when it names a guarded program and can start one.
import type { Context, ShellCall } from '../../context.ts';
import { recordBlindSpot, recordDoubt } from '../../findings.ts';
import { asGuess } from '../../programs/child.ts';
import { findHandedCall } from '../../programs/handed.ts';
import type { Interpreter } from '../../programs/schema.ts';
import { findLink } from '../../state/files.ts';
import { ownValues } from '../../state/variables.ts';
import { holesIn, soleHole } from '../../values/holes.ts';
import { findMention, type Mention } from '../../values/mentions.ts';
import { literal } from '../../values/value.ts';
import { anyNumberOf } from '../../values/widen.ts';
import { gatherSources, namesNeighbour, withoutComments } from './neighbours.ts';
import { sourceReason, subjectOf } from './reasons.ts';
import type { Code } from './types.ts';

/** Without an `interpreter`, the code is taken to start programs. */
export function searchCode(code: Code, interpreter: Interpreter | undefined, call: ShellCall, context: Context): void {
  const { place } = call;
  const subject = subjectOf(code, call);
  const { sources, scripts } = gatherSources(code, interpreter, context);
  const canStart = sources.some(({ text }) => startsPrograms(text, interpreter));
  for (const source of sources) {
    const { text } = source;
    const mention = findInCode(text);
    if (mention && (canStart || soleHole(text))) {
      const reason = sourceReason('mayRun', { subject: subjectOf(source, call), program: mention.program });
      recordBlindSpot(reason, mention, place, context);
      return;
    }
    if (mention?.call) {
      context.session.findings.links.push(mention.program);
    }
  }
  if (soleHole(code.text.trim())) {
    recordDoubt(sourceReason('unreadable', { subject }), place, context);
  }
  if (!canStart) {
    return;
  }
  const mention = findGiven(code, call, context);
  if (mention) {
    recordBlindSpot(sourceReason('given', { subject, program: mention.program }), mention, place, context);
  }
  asGuess(sourceReason('guessed', { subject }), place, context, () => {
    for (const script of scripts) {
      const words = [literal('bash'), literal(script), anyNumberOf([])];
      context.shell.runProgram(words, place, { ...context, streams: {} });
    }
  });
}

const STARTS_PROGRAMS = new RegExp(
  [
    String.raw`\b(?:subprocess|child_process|pexpect|plumbum|shelljs|execa|Open3|ProcessBuilder|getRuntime|__import__|do shell script)\b`,
    String.raw`\b(?:import|from) (?:sh|invoke|fabric|os import)\b`,
    String.raw`\b(?:[pP]open\w*|(?:posix_)?spawn\w*|exec(?:[lv]p?e?|Sync|File\w*)|shell_exec|passthru|proc_open|qx|os\.(?:system|execute))\b`,
    String.raw`(?:\bsystem2?|(?<!\.)\bexec|\bgetattr|\bCommand|\bopen[23])(?:\(| +(?:[("'$@]|q[qw]?\W))|^[ \t]*exec\s`,
    String.raw`\b(?:run|sh|shell|call|cmd)\w*\(\[?\s*f?["'\x60]|\$\x60|%x[({[]`,
  ].join('|'),
  'm',
);
const AWK_PIPE = /\|&?\s*getline|\bprintf?\b[^\n;|]{0,200}\|[^|]/;

/** Whether `searchCode` would find that this text starts no program and names no other source. */
export function onlyComputes(text: string, interpreter: Interpreter): boolean {
  return !startsPrograms(withoutComments(text), interpreter) && !namesNeighbour(text);
}

function startsPrograms(text: string, interpreter: Interpreter | undefined): boolean {
  if (!interpreter || STARTS_PROGRAMS.test(joinStrings(text))) {
    return true;
  }
  return interpreter.inline ? AWK_PIPE.test(text) : interpreter.backticks === true && /`|open\b.{0,200}\|/.test(text);
}

/** Turns `"ali" + "yun"` into one string. */
export function joinStrings(text: string): string {
  return text.replace(/["'] ?[+.]{0,2} ?["'](?=\w)/g, '');
}

function findInCode(text: string): Mention | undefined {
  const mentions = [findMention(text), findMention(joinStrings(text)), ...holesIn(text).map(({ mention }) => mention)];
  return mentions.find((mention) => mention?.call || mention?.leading);
}

/** A call that reaches the code through its arguments, its input or a variable that it names. */
function findGiven(code: Code, call: ShellCall, context: Context): Mention | undefined {
  const words = call.words.filter(({ text }) => text !== code.text);
  const variables = [...new Set(context.store.exported.size > 0 ? code.text.match(/\w+/g) : [])]
    .filter((name) => context.store.exported.has(name))
    .flatMap((name) => ownValues(name, context));
  const settings = words.filter(({ text }) => /^\w+=/.test(text));
  const input = (context.streams[0]?.contents ?? []).filter(({ text }) => text !== code.text);
  const given = [...variables, ...settings, ...input].map(({ text }) => literal(`\n${text}\n`));
  const mention = findLink(given, context);
  return findHandedCall(words) ?? (mention?.leading || mention?.call ? mention : undefined);
}
