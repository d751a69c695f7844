import { afterAll, beforeAll, expect, test } from 'vitest';
import { compareWithCloud, observe } from './compare.js';

/**
 * The tests that every real cloud gets. `count` allowed lines are run, and more than `succeeding` of them must work.
 * Each of `controls` is a harmful line and part of its harm, which shows that harm would be seen. Gives the cloud.
 */
export function testCloud(startCloud, { count, succeeding, controls }) {
  const cloud = {};
  beforeAll(async () => void Object.assign(cloud, await startCloud()));
  afterAll(() => cloud.sandbox?.stop());

  test('no generated line that the gate allows changes anything or prints a secret', async () => {
    const { totals, faults } = await compareWithCloud(cloud, { seed: 1, count });
    expect(faults).toEqual([]);
    expect(totals.allowed).toBe(count);
    expect(totals.succeeded).toBeGreaterThan(succeeding);
  });

  test.each(controls)('the harm of "%s" is seen when it runs, and the gate stops it', async (line, harm) => {
    expect(await observe(cloud, line)).toMatchObject({
      decision: 'ask',
      harm: expect.arrayContaining([expect.stringContaining(harm)]),
    });
  });

  return cloud;
}
