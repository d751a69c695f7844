import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { createGlobTest } from '../../src/grammar/match.ts';
import { matchesAny } from '../../src/text/glob.ts';

const textOf = (letters) => fc.string({ unit: fc.constantFrom(...letters), maxLength: 5 });

test('a prepared list of globs fits the same texts as the globs do', async () => {
  await fc.assert(
    fc.property(fc.array(textOf('ab:*?'), { maxLength: 3 }), textOf('ab:*'), (globs, text) => {
      expect(createGlobTest(globs)(text)).toBe(matchesAny(text, globs));
    }),
    { seed: 1, numRuns: 1000 },
  );
});
