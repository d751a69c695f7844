import { expect, test } from 'vitest';
import { inspect } from '../../helpers/shell.js';

/** What each call of the CLI has for the variable `A`. */
const valuesOf = (command) =>
  inspect(command)
    .invocations.filter(({ program }) => program === 'aliyun')
    .map(({ env }) => (env.has('A') ? (env.get('A')?.text ?? 'unset') : 'inherited'));

test('each program sees a variable as it was when the program started', () => {
  const command = 'aliyun x; A=1 aliyun x; aliyun x; export A=2; (A=3; aliyun x); aliyun x; env -u A aliyun x; A=4';
  expect(valuesOf(command)).toEqual(['inherited', '1', 'inherited', '3', '2', 'unset']);
});

test('a program that gets no variables does not change what the others see', () => {
  expect(valuesOf('export A=1; ssh host "aliyun x; A=2 aliyun x"; aliyun x')).toEqual(['inherited', '2', '1']);
});

test('a call in a loop is reported once for each environment that it has', () => {
  expect(valuesOf('for i in 1 2 3; do A=1 aliyun x; ls; done')).toEqual(['1']);
  expect(valuesOf('for i in 1 2; do A=$i aliyun x; ls; done')).toEqual(['1', '2']);
});
