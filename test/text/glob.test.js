import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { matchesGlob } from '../../src/text/glob.ts';

test('a glob matches what the same regular expression does', async () => {
  const property = fc.property(
    fc.string({ unit: fc.constantFrom(...'ab/*') }),
    fc.string({ unit: fc.constantFrom(...'ab*?'), maxLength: 6 }),
    (text, glob) => {
      expect(matchesGlob(text, glob)).toBe(
        new RegExp(`^${glob.replaceAll('?', '.').replaceAll('*', '.*')}$`).test(text),
      );
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 3000 });
});
