import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { GlobIndex } from '../../../src/policy/rules/globs.ts';

const textOf = (characters) => fc.string({ unit: fc.constantFrom(...characters), maxLength: 7 });

test('many globs at once match as each would alone', async () => {
  const property = fc.property(fc.array(textOf('abB/**?'), { maxLength: 40 }), textOf('abA/'), (globs, text) => {
    const index = new GlobIndex();
    globs.forEach((glob, position) => index.add(glob, 1n << BigInt(position)));
    const rules = index.match(text);
    expect(globs.map((_, position) => ((rules >> BigInt(position)) & 1n) === 1n)).toEqual(
      globs.map((glob) => new RegExp(`^${glob.replaceAll('*', '.*').replaceAll('?', '.')}$`, 'i').test(text)),
    );
  });
  await fc.assert(property, { seed: 1, numRuns: 1000 });
});

test('a glob that would make a regular expression backtrack gets its answer', () => {
  const index = new GlobIndex();
  index.add(`${'*a'.repeat(20)}b`, 1n);
  expect(index.match('a'.repeat(20_000))).toBe(0n);
});
