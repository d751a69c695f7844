import { expect, test } from 'vitest';
import { compareWithRuntime } from './differential/compare.js';

test.each(['python', 'javascript'])(
  'every call that generated %s really makes is named, or covered by an unknown',
  { timeout: 120_000 },
  async (language) => {
    const { totals, faults } = await compareWithRuntime(language, { seed: 1, count: 40 });

    expect(faults).toEqual([]);
    expect(totals.cliCalls).toBeGreaterThan(40);
    expect(totals.sdkCalls).toBeGreaterThan(10);
    // Calling everything unknown would miss nothing either.
    expect(totals.withoutUnknown).toBeGreaterThan(20);
  },
);
