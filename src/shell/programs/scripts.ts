import path from 'node:path';
import type { Context, Status } from '../context.ts';
import { recordBlindSpot, recordDoubt } from '../findings.ts';
import { forEachChoice } from '../run/statements.ts';
import { judgeUnreadable, runUnit, runUnreadable } from '../run/text.ts';
import { withFileContents } from '../state/files.ts';
import { forgetVariables, setBinding } from '../state/variables.ts';
import type { Place, Unit } from '../syntax/unit.ts';
import { HOLE, holesIn, isKnown, soleHole } from '../values/holes.ts';
import { NO_MARKS } from '../values/marks.ts';
import { findMention } from '../values/mentions.ts';
import { literal, unknown } from '../values/value.ts';
import type { Value } from '../values/value.ts';
import { summarize } from '../values/widen.ts';
import { locateFile, locatePath, matchNames, searchPath } from './locate.ts';
import type { Located } from './locate.ts';

/** Runs a file as shell code in the present shell. */
export function runScriptFile(name: Value, place: Place, context: Context): Status {
  const found = [...locateFile(name.text, context), ...(name.text.includes('/') ? [] : searchPath(name.text, context))];
  if (!isKnown(name.text) && summarize([name]).mention?.call) {
    judgeUnreadable(name, 'The name of a script', place, context);
  }
  forEachChoice(found, context, (file) => runLocated(file, place, context));
  return undefined;
}

export function runLocated(file: Located, place: Place, context: Context): Status {
  checkStrayWrite(place, context);
  if (file.kind === 'text') {
    checkOverwrite(file.path, place, context);
    return runAsFile({ text: file.text, marks: NO_MARKS, file: file.path }, file.path, context);
  }
  if (file.kind !== 'written') {
    if (judgeAbsent(file, true, place, context)) {
      forgetVariables(context);
    }
    return undefined;
  }
  const content = withFileContents(file.content, context);
  const isPipe = file.path.startsWith('/dev/');
  const unit = { text: content.text, marks: content.marks, outer: place, written: !isPipe };
  const subject = isPipe ? 'The text that the shell reads' : `The script ${describe(file.path)}`;
  if (soleHole(content.text.trim())) {
    return runUnreadable(content, subject, { unit, position: 0 }, context);
  }
  const suspect = holesIn(content.text).find(({ mention, origin }) => mention?.call || origin === 'decoded');
  if (suspect) {
    recordBlindSpot(`${subject} has a part that cannot be read.`, suspect.mention, place, context);
  }
  return runAsFile(unit, file.path, context);
}

function runAsFile(unit: Unit, file: string, context: Context): Status {
  const outer = context.store.get('BASH_SOURCE');
  setBinding('BASH_SOURCE', [{ items: [literal(file)], attributes: 'a', process: context.process }], context);
  // To bash a carriage return is part of a word, but its author meant the lines without it. Both readings are followed
  // where they differ in more than that: after a backslash, it keeps the next line a command of its own.
  const clean = unit.file ? unit.text.replaceAll('\r\n', '\n') : unit.text;
  const texts =
    clean !== unit.text && unit.text.includes('\\\r\n') ? [clean, unit.text.replaceAll(/\\?\r\n/g, '\n')] : [clean];
  const isDifferent =
    texts.length > 1 &&
    unit.text
      .split('\\\r\n')
      .slice(1)
      .some((rest) => findMention(rest.split('\n', 1)[0]!));
  const status = forEachChoice(isDifferent ? texts : [clean], context, (text) =>
    runUnit({ ...context, unit: { ...unit, text } }),
  );
  context.store.set('BASH_SOURCE', outer);
  return status;
}

// These come with a tool and only set variables for it.
const SETUP_SCRIPT = /\/(?:bin\/activate|nvm\.sh|\.cargo\/env|profile\.d\/conda\.sh|sdkman-init\.sh)$/;

/** Says what a script that cannot be opened means. Returns whether it may run anything of concern. */
export function judgeAbsent(file: Located, isShellText: boolean, place: Place, context: Context): boolean {
  const { unnamedFiles } = context.session;
  if (SETUP_SCRIPT.test(file.path) || (file.kind === 'missing' && !unnamedFiles)) {
    return false;
  }
  const subject = `The script ${describe(file.path)}`;
  const mention = file.kind === 'unknown' ? findInNamesakes(file.path, context) : undefined;
  if (mention) {
    recordBlindSpot(`${subject} may be a local file that runs ${mention.program}.`, mention, place, context);
    return true;
  }
  const origin = file.kind === 'missing' && isShellText ? unnamedFiles! : 'opaque';
  return judgeUnreadable(
    unknown({ typed: '…', origin }),
    subject,
    { ...place, unit: { ...place.unit, written: false } },
    context,
  );
}

// A script under an unknown folder, on another machine or in a container is often a copy of one that lies here.
function findInNamesakes(file: string, context: Context) {
  const { cwd } = context.session.options;
  const name = path.basename(file);
  if (cwd === undefined) {
    return undefined;
  }
  const names = isKnown(name)
    ? [name]
    : matchNames(cwd, name, context)
        .filter((found) => /\.(?:ba)?sh$/.test(found))
        .slice(0, 50);
  for (const found of names.flatMap((candidate) =>
    locatePath(path.join(cwd, candidate), { ...context, remote: false }),
  )) {
    const mention = findMention(textOf(found) ?? '');
    if (mention?.call) {
      return mention;
    }
  }
  return undefined;
}

export function textOf(file: Located): string | undefined {
  return file.kind === 'text' ? file.text : file.kind === 'written' ? file.content.text : undefined;
}

function checkStrayWrite(place: Place, context: Context): void {
  if (context.session.strayWrite) {
    judgeUnreadable(context.session.strayWrite, 'A script of unknown name', place, context);
  }
}

function checkOverwrite(file: string, place: Place, context: Context): void {
  const { unnamedFiles = 'opaque', handled = [], options } = context.session;
  const isUnpackedOver = unnamedFiles !== 'opaque' && file.startsWith(options.cwd ?? '/');
  if (isUnpackedOver || handled.slice(-200).some((text) => text.includes(path.basename(file)))) {
    recordDoubt(`The command may change the script ${file} before it runs it.`, place, context);
  }
}

/** Names a file for a person. Unknown stretches are left out, since what was typed there could hold a secret. */
export function describe(file: string): string {
  return file.replace(HOLE, '…').slice(-200);
}
