// A call that is written to a place that runs by itself will pass no gate then, so it is judged now.
import path from 'node:path';
import { toCall } from '../../call.ts';
import type { Context } from '../../context.ts';
import { recordBlindSpot } from '../../findings.ts';
import { spend } from '../../limits.ts';
import { forEachChoice } from '../../state/choices.ts';
import { enter } from '../../state/enter.ts';
import { contentsAt, findLink, withFileContents } from '../../state/files.ts';
import { pathOfKey } from '../../state/keys.ts';
import type { CodePlace } from '../../syntax/unit.ts';
import { holesIn, isFetched, soleHole } from '../../values/holes.ts';
import { literal, replaceIn, slice, type Value } from '../../values/value.ts';
import { anyNumberOf, summarize } from '../../values/widen.ts';
import { inChild } from '../child.ts';
import { describeFile } from '../locate.ts';
import { programReason } from '../reasons.ts';
import { runPropertyList, runTable, runUnitFile } from './formats.ts';
import { findSelfRunning, type Runner } from './places.ts';

/** Follows what the command has just written under this key, if something will run it. */
export function runStartupFile(key: string, place: CodePlace, context: Context): void {
  const file = pathOfKey(key);
  const runner = [file, ...listNewNames(file, context)]
    .map((name) => findSelfRunning(name, context.session.options))
    .find(Boolean);
  if (!runner || context.expanding.includes(file)) {
    return;
  }
  for (const content of contentsAt(key, context)) {
    const added = withFileContents(withoutOld(content, [file, runner.file]), context);
    if (soleHole(added.text.trim())) {
      checkUnreadable(added, runner.file, place, context);
    } else if (added.text !== '') {
      runLater(runner, file, added, place, context);
    }
  }
}

// The names that the command's own links give a file. Either end of a link may be the one that is run.
function listNewNames(file: string, { session: { links } }: Context): string[] {
  const names = (links ? [...file.matchAll(/\/|$/g)] : []).flatMap(({ index }) =>
    [...(links!.get(file.slice(0, index)) ?? [])].map((other) => other + file.slice(index)),
  );
  spend(names.length * 4);
  return names;
}

// What a file held before is its owner's, and was not written by this command.
function withoutOld(content: Value, names: readonly string[]): Value {
  const hole = soleHole(content.text.slice(0, 2));
  return hole?.verbatim && names.includes(hole.files![0]!) ? slice(content, 2) : content;
}

function checkUnreadable(content: Value, file: string, place: CodePlace, context: Context): void {
  const mention = findLink([content], context);
  const { origin } = summarize([content]);
  const isCompletion = holesIn(content.text).every((hole) => hole.origin === 'trusted');
  if ((mention?.call && !isCompletion) || isFetched(origin)) {
    recordBlindSpot(programReason('runsLater', { file: describeFile(file) }), mention, place, context);
  }
}

/** Runs a file as a scheduler, a service manager, git or a new shell would. */
export function runLater(runner: Runner, file: string, text: Value, place: CodePlace, context: Context): void {
  const { store } = context;
  const start = store.point;
  const outer = { ...context, streams: {}, expanding: [...context.expanding, file] };
  inChild({ name: runner.by, where: 'user', clears: true }, outer, (inner) => {
    if (runner.format === 'program') {
      const repository = runner.file.replace(/\/\.(?:git|husky|githooks)\/.*/, '');
      enter(runner.by === 'git hook' ? [repository] : ['.', path.dirname(file)], inner);
      inner.shell.runProgram([literal(file), anyNumberOf([])], place, inner);
    } else if (runner.format === 'startup') {
      runStartupText(text, place, { ...inner, inStartupFile: true });
    } else if (runner.format === 'unit') {
      runUnitFile(text, place, inner);
    } else if (runner.format === 'plist') {
      runPropertyList(text, place, inner);
    } else {
      runTable(text, runner.format === 'systemTable', place, inner);
    }
  });
  // None of that happens while this command runs.
  for (const [key, old] of store.before(start)) {
    store.set(key, old);
  }
}

// Its aliases and functions are there to be used, under names that say nothing of the cloud.
function runStartupText(text: Value, place: CodePlace, context: Context): void {
  const { shell, store } = context;
  const start = store.point;
  const code = replaceIn(text, /^[ \t]*alias [\w.-]+=/gm, () => literal('eval '));
  shell.runText(code, context.via.at(-1)!, place, context);
  store.reachable = true;
  const definitions = store
    .changedSince(start)
    .flatMap((key) => store.get(key).flatMap((cell) => cell.definition ?? []));
  forEachChoice(definitions, context, (definition) =>
    shell.inSubshell(context, (inner) => shell.callFunction(definition, toCall([literal('function')], place), inner)),
  );
}
