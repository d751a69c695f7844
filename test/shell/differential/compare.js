import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import * as fc from 'fast-check';
import { analyze } from '../../../src/shell/analyze.ts';
import { runUnderBash } from './bash.js';
import { dynamicProgram, expansionProgram, inertProgram, staticProgram } from './programs.js';

const KINDS = {
  static: staticProgram,
  dynamic: dynamicProgram,
  expansion: expansionProgram,
  inert: inertProgram,
};

/** Generates programs of one kind, runs them, and returns those on which the analysis and bash disagree. */
export async function compareWithBash(kind, { seed, count, shell }) {
  const programs = await fc.sample(KINDS[kind], { seed, numRuns: count, unbiased: true });
  return compare(programs, { kind, shell });
}

/** `kind` says what else must hold: a `static` program has no unknown, and an `inert` one no call. */
export function compare(programs, { kind, shell, files = {} }) {
  let analyses;
  const analyseAll = (cwd) => {
    for (const [name, text] of Object.entries(files)) {
      mkdirSync(path.dirname(path.join(cwd, name)), { recursive: true });
      writeFileSync(path.join(cwd, name), text, { mode: 0o755 });
    }
    analyses = programs.map((program) => analyze(program, { guarded: ['aliyun'], cwd, home: cwd, shell }));
  };
  const recorded = runUnderBash(programs, analyseAll, shell);
  const totals = { programs: programs.length, calls: 0, exact: 0, partial: 0, blind: 0 };
  const faults = [];
  for (const [index, { invocations, blindSpots }] of analyses.entries()) {
    const reported = invocations
      .filter(({ program }) => program === 'aliyun')
      .map((invocation) => invocation.arguments);
    const fail = (fault, detail) => faults.push({ fault, detail, program: programs[index] });
    for (const call of recorded[index]) {
      const isExact = reported.some(
        (words) => words.length === call.length && words.every(({ value }, at) => value === call[at]),
      );
      const outcome = isExact ? 'exact' : reported.some((words) => covers(words, call)) ? 'partial' : 'blind';
      totals.calls++;
      totals[outcome]++;
      if (outcome === 'blind' && blindSpots.length === 0) {
        fail('missed', call);
        break;
      }
    }
    if (blindSpots.some(({ reason }) => reason.code === 'shell.crashed')) {
      fail('crashed');
    } else if (
      kind === 'static' &&
      (blindSpots.length > 0 || reported.flat().some(({ value }) => value === undefined))
    ) {
      fail('unknown', blindSpots);
    } else if (kind === 'inert' && blindSpots.length + reported.length + recorded[index].length > 0) {
      fail('false alarm', blindSpots);
    }
  }
  return { totals, faults, recorded, analyses };
}

/** Whether the reported words, with their unknown stretches, can stand for the arguments that were recorded. */
function covers(words, call) {
  let positions = [0];
  for (const word of words) {
    const [first] = positions;
    positions =
      word.splits && first !== undefined
        ? Array.from({ length: call.length - first + 1 }, (_, length) => first + length)
        : positions.filter((start) => start < call.length && matches(word, call[start])).map((start) => start + 1);
  }
  return positions.includes(call.length);
}

function matches({ value, pieces }, argument) {
  return value === undefined
    ? new RegExp(`^${pieces.map(RegExp.escape).join('.*')}$`, 's').test(argument)
    : value === argument;
}
