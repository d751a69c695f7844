import { expect, test } from 'vitest';
import { inspect } from '../../helpers/shell.js';

const callsIn = (command) => inspect(command, { cwd: '/w' }).invocations.filter(({ program }) => program === 'aliyun');

test.each([
  ['aliyun x <<E\nkind: Pod\nE', { input: { value: 'kind: Pod\n' } }],
  ['echo "name: $N" | sudo aliyun x', { input: { value: undefined, pieces: ['name:', ''] } }],
  ['aliyun x < a.yaml', { input: { value: undefined }, inputFile: '/w/a.yaml' }],
  ['cat a.yaml | aliyun x', { inputFile: '/w/a.yaml' }],
  ['sed s/a/b/ a.yaml | aliyun x', { input: { value: undefined }, inputFile: undefined }],
])('the input of %s', (command, expected) => {
  expect(callsIn(command)).toMatchObject([expected]);
});

test('a call sees the files as they were written before it', () => {
  const [first, second, third] = callsIn('aliyun x; echo one > a; aliyun y; echo two >> a; date > b; aliyun z');
  inspect('echo "$another" analysis');
  expect(first.written).toBeUndefined();
  expect([second.written('/w/a').value, second.written('/w/b')]).toEqual(['one\n', undefined]);
  expect([third.written('/w/a').value, third.written('/w/b').value]).toEqual(['one\ntwo\n', undefined]);
  expect(third.writtenPaths()).toEqual(['/w/a', '/w/b']);
});

test('rounds of a loop that supply different things are not taken for one', () => {
  expect(callsIn('for q in a b; do aliyun x <<< $q; done').map(({ input }) => input.value)).toEqual(['a\n', 'b\n']);
  expect(callsIn('for q in a b; do echo $q > f; aliyun x; done')[0].written('/w/f')).toMatchObject({
    value: undefined,
  });
});
