import path from 'node:path';
import type { Context, Status } from '../context.ts';
import { recordBlindSpot, recordDoubt } from '../findings.ts';
import { forEachChoice } from '../state/choices.ts';
import { judgeUnreadable, prepareCode } from '../unreadable.ts';
import { fileKey } from '../state/files.ts';
import { forgetVariables, setBinding } from '../state/variables.ts';
import type { CodePlace, Unit } from '../syntax/unit.ts';
import { HOLE, isKnown } from '../values/holes.ts';
import { NO_MARKS } from '../values/marks.ts';
import { findMention } from '../values/mentions.ts';
import { mayBe } from '../values/patterns.ts';
import { literal, unknown } from '../values/value.ts';
import type { Value } from '../values/value.ts';
import { summarize } from '../values/widen.ts';
import { locateFile, searchPath } from './locate.ts';
import type { Located } from './locate.ts';
import { findInNamesakes } from './namesakes.ts';

/** Runs a file as shell code in the present shell. */
export function runScriptFile(name: Value, place: CodePlace, context: Context): Status {
  const found = [...locateFile(name.text, context), ...(name.text.includes('/') ? [] : searchPath(name.text, context))];
  if (!isKnown(name.text) && summarize([name]).mention?.call) {
    judgeUnreadable(name, 'The name of a script', place, context);
  }
  forEachChoice(found, context, (file) => runLocated(file, place, context));
  return undefined;
}

export function runLocated(file: Located, place: CodePlace, context: Context): Status {
  checkStrayWrites(file.path, place, context);
  if (context.background) {
    (context.session.backgroundScripts ??= new Map()).set(fileKey(file.path), place);
  }
  if (file.kind === 'text') {
    return runFromDisk(file, place, context);
  }
  if (file.kind !== 'written') {
    if (judgeAbsent(file, true, place, context)) {
      forgetVariables(context);
    }
    return undefined;
  }
  const written = !file.path.startsWith('/dev/');
  const subject = written ? `The script ${describe(file.path)}` : 'The text that the shell reads';
  const code = prepareCode(file.content, subject, { ...place, unit: { ...place.unit, written } }, context);
  return code && runAsFile({ text: code.text, marks: code.marks, outer: place, written }, file.path, context);
}

const MOST_RESTARTS = 3;

function runFromDisk({ path: file, text }: Located & { kind: 'text' }, place: CodePlace, context: Context): Status {
  if (SETUP_SCRIPT.test(file) && !findMention(text)?.call) {
    return undefined;
  }
  // A script may start itself again, as under `sudo`, but conditions that end this are seldom known.
  if (context.expanding.filter((active) => active === file).length === MOST_RESTARTS) {
    recordDoubt(`The script ${file} starts itself again and again.`, place, context);
    return undefined;
  }
  checkOverwrite(file, place, context);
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
export function judgeAbsent(file: Located, isShellText: boolean, place: CodePlace, context: Context): boolean {
  if (SETUP_SCRIPT.test(file.path) || (file.kind === 'missing' && !context.session.handled)) {
    return false;
  }
  const subject = `The script ${describe(file.path)}`;
  const mention = file.kind === 'unknown' ? findInNamesakes(file.path, context) : undefined;
  if (mention) {
    recordBlindSpot(`${subject} may be a local file that runs ${mention.program}.`, mention, place, context);
    return true;
  }
  const origin = (isShellText && findUnpacked(file.path, context).at(-1)?.origin) || 'opaque';
  return judgeUnreadable(
    unknown({ typed: '…', origin }),
    subject,
    { ...place, unit: { ...place.unit, written: false } },
    context,
  );
}

function checkStrayWrites(file: string, place: CodePlace, context: Context): void {
  for (const [key, content] of context.session.strayWrites ?? []) {
    const name = path.basename(file);
    if (key !== fileKey(file) && (!isKnown(name) || mayBe(path.basename(key), name))) {
      judgeUnreadable(content, 'A script of unknown name', place, context);
    }
  }
}

function checkOverwrite(file: string, place: CodePlace, context: Context): void {
  if (findUnpacked(file, context).some(({ overwrites }) => overwrites)) {
    recordBlindSpot(
      `The command unpacks files where the script ${file} lies, and may overwrite it.`,
      undefined,
      place,
      context,
    );
  } else if (context.session.handled?.slice(-200).some((text) => text.includes(path.basename(file)))) {
    recordDoubt(`The command may change the script ${file} before it runs it.`, place, context);
  }
}

function findUnpacked(file: string, { session: { unpacked = [] } }: Context) {
  return unpacked.slice(-200).filter(({ folder }) => file.startsWith(folder));
}

/** Names a file for a person. Unknown stretches are left out, since what was typed there could hold a secret. */
export function describe(file: string): string {
  return file.replace(HOLE, '…').slice(-200);
}
