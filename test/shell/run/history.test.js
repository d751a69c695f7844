import { expect, test } from 'vitest';
import { callsOf, inspect } from '../../helpers/shell.js';

const DEFINITION = 'tidy() { for i in 1 2; do aliyun ecs DeleteInstance; done; }\n';

const callsAfter = (text, history) => callsOf(inspect(text, { interactive: { history } }));

test('a function from an earlier line is reported at each call, and not in between', () => {
  expect(callsAfter('tidy\n', `${DEFINITION}tidy\n`)).toEqual(['ecs DeleteInstance']);
  expect(callsAfter('ls\n', `${DEFINITION}tidy\n`)).toEqual([]);
});

test('an earlier assignment may have gone to another program, so its value is only one of the possible ones', () => {
  expect(callsAfter('aliyun ecs "$action"\n', 'action=DescribeRegions\n')).toEqual(['ecs ?', 'ecs DescribeRegions']);
});

test('a key that an earlier line printed is not reported again', () => {
  const exposuresOf = (text, history) =>
    inspect(text, { secretVariables: ['KEY'], interactive: { history } }).exposures;

  expect(exposuresOf('ls\n', 'env\necho $KEY\n')).toEqual([]);
  expect(exposuresOf('echo $copy\n', 'copy=$KEY\n')).toMatchObject([{ variable: 'KEY' }]);
});
