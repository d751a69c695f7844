import { type Arguments, readArguments } from '../../grammar/arguments.ts';
import { findCommand } from '../../grammar/commands.ts';
import { createDraft, type Draft, passAsRead } from '../../grammar/draft.ts';
import { flagValue, isOn } from '../../grammar/flags.ts';
import { addNotices } from '../../grammar/notices.ts';
import { help } from '../../grammar/reasons.ts';
import { checkSteering } from '../../grammar/steering.ts';
import { knownWord, unknownWord, withGaps } from '../../grammar/words.ts';
import { readSections } from '../../machine/ini.ts';
import type { Machine } from '../../machine/machine.ts';
import type { Invocation, Word } from '../../shell/types.ts';
import { applyFlagFiles, expandFlagFiles } from './flag-files.ts';
import { bq, gcloud } from './grammars.ts';
import { applyScope } from './scope.ts';
import { assessSql } from './sql.ts';

/** Judges one run of `bq`. */
export function draftBq(invocation: Invocation, machine: Machine): Draft {
  const flagFiles = expandFlagFiles(invocation, machine);
  const readings = readArguments(flagFiles.words, bq);
  const parsed = readings.at(-1)!;
  const found = findCommand(readings, bq);
  const showsHelp = !found || isSurelyOn(readings, 'help');
  const draft = createDraft('bq', parsed, showsHelp ? { ...help, length: found?.length ?? 0 } : found);
  const operands = parsed.operands.slice(1);
  const sql = draft.service === 'query' && !showsHelp ? findSql(operands, invocation, machine) : undefined;
  if (sql) {
    applySql(draft, sql, readings);
  } else {
    draft.targets = operands;
  }

  const projects = (sql ? listSqlProjects(sql) : operands.map(({ text }) => /^([^:/]+):(?!\/)/.exec(text)?.[1]))
    .filter((name) => name !== undefined)
    .map((name) => (/^[\w.-]+$/.test(name) ? knownWord(name) : unknownWord()));
  const chosen = projects.length > 0 ? projects : listDefaultProject(parsed, invocation, machine);
  applyScope(draft, parsed, invocation, machine, chosen);
  applyFlagFiles(draft, flagFiles);
  // gcloud's launcher starts it, so the same variables steer it.
  checkSteering(draft, parsed.flags, gcloud, invocation, machine);
  addNotices(draft, parsed, bq, invocation);
  return draft;
}

function findSql(operands: Word[], invocation: Invocation, machine: Machine): Word[] {
  const { input, inputFile } = invocation;
  const text = operands.length === 0 && inputFile ? machine.pin(invocation, inputFile) : undefined;
  return operands.length > 0 ? operands : [text === undefined ? (input ?? unknownWord()) : knownWord(text)];
}

function applySql(draft: Draft, sql: Word[], readings: Arguments[]): void {
  const script = assessSql(sql.map(withGaps).join(' '));
  // A scheduled query is stored before bq looks at the flag.
  const isScheduled = draft.flags.some(([name]) => name === 'schedule' || name === 'no_auto_scheduling');
  if (!isScheduled && isSurelyOn(readings, 'dry_run')) {
    passAsRead(draft);
  } else if (draft.effect === 'read' || script.effect === 'destructive') {
    Object.assign(draft, script);
  }

  if (draft.effect !== 'read') {
    draft.warnings.push('runs-code');
    sql.forEach((value) => draft.details.push({ name: 'sql', value, isCode: true }));
  }
}

// A flag after the first operand may be taken for more SQL, so there it can cancel and no more.
function isSurelyOn(readings: Arguments[], name: string): boolean {
  return readings.every((parsed) => {
    const early = { ...parsed, flags: parsed.flags.filter(({ position }) => position <= 1) };
    const last = parsed.flags.findLast((flag) => flag.name === name || flag.name === `no${name}`);
    const mayHideFlag = parsed.open && (parsed.operands.length > 2 || parsed.operands.some(({ splits }) => splits));
    return !mayHideFlag && last?.name === name && isOn(early, name, bq) && isOn(parsed, name, bq);
  });
}

function listSqlProjects(sql: Word[]): Array<string | undefined> {
  const table = /\b(?:from|join|into|update|table|merge|exists|view)\s+`?([^\s.:`]{1,200})`?[.:]`?\w{1,1024}`?\.`?\w/gi;
  return sql.flatMap(({ text }) => Array.from(text.matchAll(table), (match) => match[1]));
}

function listDefaultProject(parsed: Arguments, invocation: Invocation, machine: Machine): Word[] {
  const moved = flagValue(parsed, 'bigqueryrc') ?? machine.variable(invocation, 'BIGQUERYRC');
  const sections = readSections(invocation, machine, moved ? moved.value : '~/.bigqueryrc');
  const settings = sections?.get('global') ?? sections?.get('');
  const stored = settings?.get('--project_id') ?? settings?.get('project_id');
  const project = flagValue(parsed, 'project_id') ?? (stored ? knownWord(stored) : undefined);
  return project ? [project] : [];
}
