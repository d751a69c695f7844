import { expect, test } from 'vitest';
import { interruptAfter } from '../../src/hook/deadline.ts';

test('work that never ends is interrupted', () => {
  expect(() =>
    interruptAfter(() => {
      for (;;) {
        /* Spins. */
      }
    }, 20),
  ).toThrow('timed out');
});
