import { expect, test } from 'vitest';
import { classify, effectOf } from '../../helpers/classify.js';

const READ = 'aliyun ecs DescribeRegions';
const exports = (count, toPair) => Array.from({ length: count }, (_, index) => `export ${toPair(index)}\n`).join('');

test('a foreign endpoint counts only for the calls that have it', () => {
  const { findings } = classify(`${READ}; ALIBABA_CLOUD_ENDPOINT=example.com ${READ}; ${READ}`);
  expect(findings.map(({ operation }) => operation.effect)).toEqual(['read', 'secret', 'read']);
});

test('thousands of other variables leave a read a read', () => {
  expect(effectOf(exports(5000, (index) => `V${index}=1`) + READ)).toBe('read');
});

test('too many variables that steer the CLI are past a limit, and the reason names it', () => {
  const [{ operation }] = classify(exports(33, (index) => `OSS_V${index}_ENDPOINT=`) + READ).findings;
  expect(operation).toMatchObject({ effect: 'unknown', reason: expect.stringContaining('more than 32 variables') });
});
