import { describe, expect, test } from 'vitest';
import { say } from '../../src/model/reason.ts';
import { analyze } from '../../src/shell/analyze.ts';
import { createFolder } from './folder.js';

const GUARDED = ['aliyun', 'openclaw', 'ossutil'];

/** The analysis of a command. It throws if the interpreter crashed, so that no test takes that for a finding. */
export function inspect(command, { files, ...options } = {}) {
  const cwd = options.cwd ?? createFolder(files);
  const analysis = analyze(command, { guarded: GUARDED, cwd, home: '/home/me', ...options });
  if (analysis.blindSpots.some(({ reason }) => reason.code === 'shell.crashed')) {
    throw new Error(`The interpreter crashed on: ${command.slice(0, 500)}`);
  }
  return analysis;
}

/** The reasons of the blind spots in English, one a line. */
export function reasonsOf({ blindSpots }) {
  return blindSpots.map(({ reason }) => (typeof reason === 'string' ? reason : say(reason))).join('\n');
}

/** The distinct `aliyun` calls as sorted lines, with `?` for an unknown argument and `*` for any number of them. */
export function callsOf({ invocations }) {
  const calls = invocations.filter(({ program }) => program === 'aliyun');
  const lines = calls.map((call) => call.arguments.map(({ value, splits }) => value ?? (splits ? '*' : '?')).join(' '));
  return [...new Set(lines)].toSorted();
}

/** Rows of `[command, calls, options?]`: the analysis finds exactly these calls and no blind spot. */
export function testCalls(title, rows) {
  describe(`${title}`, () => {
    test.each(rows.map(([command, calls, options]) => ({ command, calls, options })))(
      '$command',
      ({ command, calls, options }) => {
        const analysis = inspect(command, options);
        expect({ calls: callsOf(analysis), blindSpots: analysis.blindSpots }).toEqual({
          calls: [calls].flat().toSorted(),
          blindSpots: [],
        });
      },
    );
  });
}

/** Rows of `command` or `[command, options]` that give neither a call nor a blind spot. */
export function testHarmless(title, rows) {
  testCalls(
    title,
    rows.map((row) => [row].flat()).map(([command, options]) => [command, [], options]),
  );
}

/** Rows of `[command, reason, options?]`: the analysis has a blind spot whose reason contains that text. */
export function testBlindSpots(title, rows) {
  describe(`${title}`, () => {
    test.each(rows.map(([command, reason, options]) => ({ command, reason, options })))(
      '$command',
      ({ command, reason, options }) => {
        expect(reasonsOf(inspect(command, options))).toContain(reason);
      },
    );
  });
}
