import * as fc from 'fast-check';
import { quote } from 'shell-quote';
import { expect, test } from 'vitest';
import { analyze } from '../../src/shell/analyze.ts';
import { isIncomplete } from '../../src/shell/incomplete.ts';
import { compareWithBash } from './differential/compare.js';
import { dynamicProgram } from './differential/programs.js';
import { doubleQuote, singleQuote } from './differential/words.js';

const seed = 1;
const count = 150;
const options = { guarded: ['aliyun'] };

test.each([
  ['every call that bash makes is reported or covered', 'dynamic'],
  ['words expand as they do in bash', 'expansion'],
  ['static forms are reported exactly', 'static'],
])('%s', async (_title, kind) => {
  const { totals, faults } = await compareWithBash(kind, { seed, count });
  expect(faults).toEqual([]);
  // An analysis that answered "unknown" to everything would cover every call too.
  expect(totals.exact).toBeGreaterThan(totals.calls * 0.8);
});

test('inert text gives no call', async () => {
  expect((await compareWithBash('inert', { seed, count })).faults).toEqual([]);
});

const argument = fc.string({
  unit: fc.oneof(fc.constantFrom(...' \t\n\'"\\$`*?{},#~;&|()<>[]=é删'), fc.constantFrom('a', '1')),
});

test.each([
  ['single quotes', (words) => words.map(singleQuote).join(' ')],
  ['double quotes', (words) => words.map(doubleQuote).join(' ')],
  ['shell-quote', quote],
])('quoting with %s and parsing gives the same words', async (_name, toText) => {
  const property = fc.property(fc.array(argument), fc.nat(2), (words, depth) => {
    let command = `aliyun ${toText(words)}`;
    for (let level = 0; level < depth; level++) {
      command = `bash -c ${toText([command])}`;
    }
    const { invocations, blindSpots } = analyze(command, options);
    expect([invocations.at(-1).arguments.map(({ value }) => value), blindSpots]).toEqual([words, []]);
  });
  await fc.assert(property, { seed, numRuns: count * 2 });
});

const FRAGMENTS =
  `$( ) \${ } $(( )) [[ ]] ' " \` \\ << <<< <( > & | ; ;; = [ ] { , # ! @ * ~ a 1 - -c aliyun eval bash for in do done if then fi
  case esac declare unset read printf set shift trap alias xargs env ssh docker find cp cd sed make exec parallel \uFDD0`.split(
    /\s+/,
  );
const soup = fc
  .array(fc.constantFrom(...FRAGMENTS, ' ', ' ', ' ', ' ', ' ', ' ', '\n'), { size: 'medium' })
  .map((parts) => parts.join(''));
const words = fc
  .array(fc.constantFrom(...FRAGMENTS.filter((text) => /^[\w-]/.test(text)), '""', '$x', ';', '|'))
  .map((parts) => parts.join(' '));
const damaged = fc
  .tuple(dynamicProgram, fc.nat(), fc.constantFrom('', ...FRAGMENTS))
  .map(
    ([program, at, fragment]) =>
      program.slice(0, at % program.length) + fragment + program.slice((at % program.length) + 1),
  );

test('no string makes the analysis fail', async () => {
  const property = fc.property(fc.oneof(soup, words, damaged, fc.string({ unit: 'binary' })), (command) => {
    const reasons = analyze(command, options).blindSpots.map(({ reason }) => reason.code);
    expect(reasons).not.toContain('shell.crashed');
    expect(isIncomplete(command)).toBeTypeOf('boolean');
  });
  await fc.assert(property, { seed, numRuns: count * 10 });
});
