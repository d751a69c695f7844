import { expect, test, vi } from 'vitest';
import { memoize } from '../../src/grammar/memoize.ts';

test('a name is worked out once, even when the answer is false', () => {
  const compute = vi.fn(() => false);
  const ask = memoize(compute);
  expect([ask('RegionId'), ask('RegionId')]).toEqual([false, false]);
  expect(compute).toHaveBeenCalledOnce();
});

test('a flood of names is answered rightly and not kept', () => {
  let computed = 0;
  const ask = memoize((name) => (computed++, name.toUpperCase()));
  const names = Array.from({ length: 50_000 }, (_, index) => `name-${index}`);
  expect(names.every((name) => ask(name) === name.toUpperCase())).toBe(true);
  ask(names[0]);
  expect(computed).toBe(names.length + 1);
});
