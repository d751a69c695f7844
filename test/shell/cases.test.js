import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { callsOf, inspect } from '../helpers/shell.js';

const cases = readFileSync(new URL('../cases/shell.jsonl', import.meta.url), 'utf8')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line));

const READ = /^(?:--region \S+ )?(?:ecs Describe|sts Get)/;

test.each(cases)('$group: $command', ({ command, files, operation, expect: expected }) => {
  const analysis = inspect(command, { files });
  const calls = callsOf(analysis);
  const passes = analysis.blindSpots.length === 0 && calls.every((call) => READ.test(call));
  expect(passes ? 'allow' : 'stop').toBe(expected);
  expect(calls.join('\n')).toContain(operation ?? '');
});
