import { type Arguments, readArguments } from '../../grammar/arguments.ts';
import { type Command, findCommand, strictest } from '../../grammar/commands.ts';
import { createDraft, type Draft, passAsRead } from '../../grammar/draft.ts';
import { findShift, hasFlag, isOn, showsHelp } from '../../grammar/flags.ts';
import { addNotices } from '../../grammar/notices.ts';
import { help, unknownAction } from '../../grammar/reasons.ts';
import { checkSteering } from '../../grammar/steering.ts';
import { applyTransfer } from '../../grammar/transfer.ts';
import { knownWord } from '../../grammar/words.ts';
import type { Machine } from '../../machine/machine.ts';
import type { Invocation } from '../../shell/types.ts';
import { matchesAny } from '../../text/glob.ts';
import { listNames } from '../../text/lists.ts';
import { applyFlagFiles, expandFlagFiles } from './flag-files.ts';
import { gcloud } from './grammars.ts';
import { applyScope, findProject } from './scope.ts';
import { findByVerb } from './verb.ts';

/** Judges one run of `gcloud`. */
export function draftGcloud(invocation: Invocation, machine: Machine): Draft {
  const flagFiles = expandFlagFiles(invocation, machine);
  const readings = readArguments(flagFiles.words, gcloud).map(dropTrack);
  // Most flags that the grammar does not list take a value.
  const parsed = readings.at(-1)!;
  const named = findOperation(parsed);
  const command = showsHelp(flagFiles.words)
    ? { ...help, length: named.length }
    : strictest([named, findOperation(readings[0]!)])!;
  const draft = createDraft('gcloud', parsed, command);
  const operands = parsed.operands.slice(command.length, parsed.beforeDashes);
  draft.uncertain.action ||= command.effect === 'unknown';
  draft.targets = operands;

  if (draft.service === 'storage' && ['cp', 'mv', 'rsync'].includes(draft.action)) {
    applyTransfer(draft, parsed);
  }

  if (draft.effect !== 'read' && !draft.uncertain.action && isDryRun(draft, parsed)) {
    passAsRead(draft);
  }

  if (command.reason !== help.reason) {
    const isAboutProject = draft.service === 'projects' && operands.length > 0;
    const projects = isAboutProject ? operands.slice(0, 1) : operands.flatMap(findProject);
    applyScope(draft, parsed, invocation, machine, projects);
  }

  // What follows the dashes goes to another program, as with `compute ssh`.
  const passed = parsed.operands.slice(parsed.beforeDashes ?? Infinity);
  if (passed.length > 0 && draft.effect !== 'read') {
    const value = {
      ...knownWord(passed.map(({ text }) => text).join(' ')),
      spans: passed.flatMap(({ spans }) => spans),
    };
    draft.details.push({ name: 'command', value, isCode: true });
  }

  applyFlagFiles(draft, flagFiles);
  checkSteering(draft, parsed.flags, gcloud, invocation, machine);
  addNotices(draft, parsed, gcloud, invocation);
  return draft;
}

// One rule then covers a command in every release track.
function dropTrack(parsed: Arguments): Arguments {
  const { operands, flags, beforeDashes } = parsed;
  return /^(?:alpha|beta|preview)$/.test(operands[0]?.value ?? '')
    ? {
        ...parsed,
        operands: operands.slice(1),
        flags: flags.map((flag) => ({ ...flag, position: Math.max(flag.position - 1, 0) })),
        beforeDashes: beforeDashes && beforeDashes - 1,
      }
    : parsed;
}

function findOperation(parsed: Arguments): Command {
  if (parsed.operands.length === 0 && !parsed.flags.some(({ value }) => value?.splits)) {
    return { ...help, length: 0 };
  }

  const command = findCommand([parsed], gcloud) ?? findByVerb(parsed);
  return findShift(parsed, command.length) && command.effect === 'read'
    ? { ...unknownAction, length: command.length }
    : command;
}

// There is no global dry run, and some commands store the flag as a setting or start a job with it.
function isDryRun({ service, action }: Draft, parsed: Arguments): boolean {
  const name = `${service}:${action.replaceAll(' ', ':')}`;
  return Object.entries(gcloud.own.dryRuns).some(
    ([flag, commands]) =>
      !parsed.open &&
      isOn(parsed, flag, gcloud) &&
      !hasFlag(parsed, `no-${flag}`) &&
      matchesAny(name, listNames(commands)),
  );
}
