import path from 'node:path';
import type { Context, Status } from '../context.ts';
import { recordBlindSpot, recordDoubt, recordSplit } from '../findings.ts';
import { asScript } from '../languages/source-digest.ts';
import { itemsOf } from '../state/cells.ts';
import { forEachChoice } from '../state/choices.ts';
import { findLink, wasNamedToWriter } from '../state/files.ts';
import { fileKey, POSITIONAL } from '../state/keys.ts';
import { forgetVariables, setBinding } from '../state/variables.ts';
import type { CodePlace, Unit } from '../syntax/unit.ts';
import { judgeUnreadable, prepareCode } from '../unreadable.ts';
import { isKnown, soleHole } from '../values/holes.ts';
import { NO_MARKS } from '../values/marks.ts';
import { findMention } from '../values/mentions.ts';
import { mayBe } from '../values/patterns.ts';
import { literal, unknown, type Value } from '../values/value.ts';
import { summarize } from '../values/widen.ts';
import { outermostScript } from './files/made.ts';
import { contentOf, describeFile, type FoundScript, locateFile, searchPath, textOf } from './locate.ts';
import { findInNamesakes } from './namesakes.ts';
import { programReason } from './reasons.ts';

/** Runs a file as shell code in the present shell. */
export function runScriptFile(name: Value, place: CodePlace, context: Context): undefined {
  const found = [...locateFile(name.text, context), ...(name.text.includes('/') ? [] : searchPath(name.text, context))];
  if (!isKnown(name.text) && summarize([name]).mention?.call) {
    judgeUnreadable(name, programReason('scriptName'), place, context);
  }
  forEachChoice(found, context, (file) => runLocated(file, place, context));
}

export function runLocated(file: FoundScript, place: CodePlace, context: Context): Status {
  if (askToSplit(file, place, context)) {
    return undefined;
  }
  checkStrayWrites(file.path, place, context);
  if (context.background) {
    (context.session.backgroundScripts ??= new Map()).set(fileKey(file.path), place);
  }
  if (file.kind === 'text') {
    return asScript(file.path, itemsOf(context.store.get(POSITIONAL)), context, () =>
      runFromDisk(file, place, context),
    );
  }
  if (file.kind !== 'written') {
    if (judgeAbsent(file, true, place, context)) {
      forgetVariables(context);
    }
    return undefined;
  }
  const written = !file.path.startsWith('/dev/');
  if (written && isBuildOutput(file, context)) {
    recordDoubt(programReason('mayChange', { file: describeFile(file.path) }), place, context);
    return undefined;
  }
  const subject = written ? programReason('script', { file: describeFile(file.path) }) : programReason('shellInput');
  const code = prepareCode(file.content, subject, { ...place, unit: { ...place.unit, written } }, context);
  return code && runAsFile({ text: code.text, marks: code.marks, outer: place, written }, file.path, context);
}

/**
 * A file that the command makes or edits cannot be read yet, but it can be once that step has run as a call of its own.
 * Returns whether that is so.
 */
export function askToSplit(file: FoundScript, place: CodePlace, context: Context): boolean {
  const hole = file.kind === 'written' ? soleHole(textOf(file, context)!.trim()) : undefined;
  const isWritten = hole !== undefined && hole.origin !== 'trusted' && !hole.verbatim && !file.path.startsWith('/dev/');
  const canSplit = isWritten ? !context.remote && outermostScript(context) === undefined : file.made?.within === false;
  if (SETUP_SCRIPT.test(file.path) || context.inStartupFile || context.skimming) {
    return false;
  }
  if (canSplit) {
    recordSplit(programReason('madeThenRun', { file: describeFile(file.path) }), place, context);
  } else if (file.made) {
    recordDoubt(programReason('mayChange', { file: describeFile(file.path) }), place, context);
  }
  return canSplit;
}

// Builds fill in templates and run the result. That is of concern only if a guarded name went into it.
function isBuildOutput(file: FoundScript, context: Context): boolean {
  const content = contentOf(file, context)!;
  const hole = soleHole(content.text.trim());
  return (
    /^(?:opaque|computed)$/.test(hole?.origin ?? '') &&
    outermostScript(context) !== undefined &&
    !findLink([content], context)
  );
}

const MOST_RESTARTS = 3;

function runFromDisk({ path: file, text }: FoundScript & { kind: 'text' }, place: CodePlace, context: Context): Status {
  if (SETUP_SCRIPT.test(file) && !findMention(text)?.call) {
    return undefined;
  }
  // A script may start itself again, as under `sudo`, but conditions that end this are seldom known.
  if (context.expanding.filter((active) => active === file).length === MOST_RESTARTS) {
    recordDoubt(programReason('restarts', { file }), place, context);
    return undefined;
  }
  if (wasNamedToWriter(path.basename(file), context)) {
    recordDoubt(programReason('mayChange', { file }), place, context);
  }
  const inStartupFile = context.inStartupFile || isShellStartupFile(file, context);
  return runAsFile({ text, marks: NO_MARKS, file }, file, {
    ...context,
    inStartupFile,
    expanding: [...context.expanding, file],
  });
}

function isShellStartupFile(file: string, { session }: Context): boolean {
  const isInHome =
    path.dirname(file) === session.options.home && /\/\.(?:bash_|z)?(?:bashrc|profile|shrc|shenv)$/.test(file);
  return isInHome || /^\/etc\/(?:profile|bashrc|bash\.bashrc)/.test(file);
}

function runAsFile(unit: Unit, file: string, context: Context): Status {
  const outer = context.store.get('BASH_SOURCE');
  setBinding('BASH_SOURCE', [{ items: [literal(file)], attributes: 'a', process: context.process }], context);

  const status = forEachChoice(unit.file ? readings(unit.text) : [unit.text], context, (text) =>
    context.shell.runUnit({ ...context, unit: { ...unit, text } }),
  );
  context.store.set('BASH_SOURCE', outer);
  return status;
}

// The author of a file with CRLF meant its lines without the carriage return. To bash, though, one after a backslash
// makes the next line a command of its own, so that reading is followed too where it matters.
function readings(text: string): string[] {
  const clean = text.replaceAll('\r\n', '\n');
  const continued = text.split('\\\r\n').slice(1);
  const hidesCall = continued.some((rest) => findMention(rest.split('\n', 1)[0]!));
  return hidesCall ? [clean, text.replaceAll(/\\?\r\n/g, '\n')] : [clean];
}

// These come with a tool and only set variables for it.
const SETUP_SCRIPT = /\/(?:bin\/activate|nvm\.sh|bash_completion|\.cargo\/env|profile\.d\/conda\.sh|sdkman-init\.sh)$/;

/** Says what a script that cannot be opened means. Returns whether it may run anything of concern. */
export function judgeAbsent(file: FoundScript, isShellText: boolean, place: CodePlace, context: Context): boolean {
  if (SETUP_SCRIPT.test(file.path) || (file.kind === 'missing' && !context.session.unseenWrites)) {
    return false;
  }
  const subject = programReason('script', { file: describeFile(file.path) });
  const mention = file.kind === 'unknown' ? findInNamesakes(file.path, context) : undefined;
  if (mention) {
    const reason = programReason('namesake', { file: describeFile(file.path), program: mention.program });
    recordBlindSpot(reason, mention, place, context);
    return true;
  }
  // A script that unpacks a toolchain runs files in folders of unknown name, and is let be.
  const origin = isShellText && file.made && file.kind === 'missing' ? 'downloaded' : 'opaque';
  const unwritten = { ...place, unit: { ...place.unit, written: false } };
  return judgeUnreadable(unknown({ typed: '…', origin }), subject, unwritten, context);
}

function checkStrayWrites(file: string, place: CodePlace, context: Context): void {
  for (const [key, content] of context.session.strayWrites ?? []) {
    const name = path.basename(file);
    if (key !== fileKey(file) && (!isKnown(name) || mayBe(path.basename(key), name))) {
      judgeUnreadable(content, programReason('unnamedScript'), place, context);
    }
  }
}
