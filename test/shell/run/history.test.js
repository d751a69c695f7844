import { expect, test } from 'vitest';
import { analyze } from '../../../src/shell/analyze.ts';

const DEFINITION = 'tidy() { for i in 1 2; do aliyun ecs DeleteInstance; done; }\n';

const callsOf = (text, history) =>
  analyze(text, { guarded: ['aliyun'], interactive: { history } })
    .invocations.filter(({ program }) => program === 'aliyun')
    .map((invocation) => invocation.arguments.map(({ value }) => value ?? '?').join(' '));

test('a function from an earlier line is reported at each call, and not in between', () => {
  expect(callsOf('tidy\n', `${DEFINITION}tidy\n`)).toEqual(['ecs DeleteInstance']);
  expect(callsOf('ls\n', `${DEFINITION}tidy\n`)).toEqual([]);
});

test('an earlier assignment may have gone to another program, so its value is only one of the possible ones', () => {
  expect(callsOf('aliyun ecs "$action"\n', 'action=DescribeRegions\n').toSorted()).toEqual([
    'ecs ?',
    'ecs DescribeRegions',
  ]);
});
