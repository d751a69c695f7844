import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { createSearch } from '../../src/redact/search.ts';

const text = (minLength, maxLength) => fc.string({ unit: fc.constantFrom(...'ab密'), minLength, maxLength });
const covered = (spans) =>
  new Set(spans.flatMap(({ start, end }) => Array.from({ length: end - start }, (_, index) => start + index)));

test('many values are found wherever a search for each would find them', async () => {
  await fc.assert(
    fc.property(fc.array(text(3, 7), { minLength: 17, maxLength: 40 }), text(0, 60), (values, haystack) => {
      const expected = [...haystack].flatMap((_, start) =>
        values
          .filter((value) => haystack.startsWith(value, start))
          .map(({ length }) => ({ start, end: start + length })),
      );
      expect(covered(createSearch(values)(haystack))).toEqual(covered(expected));
    }),
    { seed: 1, numRuns: 200 },
  );
});
