import { expect, test } from 'vitest';
import { createCode, readCode } from '../../src/approval/code.ts';

test('a code that is taken is not given again', () => {
  const offered = [];
  const code = createCode((each) => offered.push(each) < 3);
  expect([offered.length, code]).toEqual([3, offered[2]]);
});

test.each(['k7mx', 'ｋ７ｍｘ', '`K7MX`。'])('%s is read as the code that was meant', (typed) => {
  expect(readCode(typed)).toBe('K7MX');
});
