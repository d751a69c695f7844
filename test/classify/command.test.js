import fs from 'node:fs';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { foldName } from '../../src/grammar/names.ts';
import { quoteWords } from '../../src/text/quote.ts';
import { classify, createHome, findOne, shownText } from '../helpers/classify.js';

const cases = fs
  .readFileSync(new URL('../cases/aliyun.jsonl', import.meta.url), 'utf8')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line));

describe('the sample cases', () => {
  test.each(cases)('$group: $command', ({ command, expect: expected }) => {
    const stops = classify(command).findings.some(({ operation }) => operation.effect !== 'read');
    expect(stops ? 'stop' : 'allow').toBe(expected);
  });

  test.each(cases.filter(({ operation }) => operation))('$command is named $operation', ({ command, operation }) => {
    const { service, action } = findOne(command).operation;
    expect(foldName(`${service} ${action}`)).toBe(foldName(operation));
  });

  test.each(cases.filter(({ effect }) => effect))('$command is $effect', ({ command, effect }) => {
    expect(findOne(command).operation.effect).toBe(effect);
  });

  test.each(cases.filter(({ hides }) => hides))('$command hides its secret', ({ command, hides }) => {
    expect(shownText(classify(command))).not.toContain(hides);
  });
});

test('a command with nothing guarded has no findings', () => {
  expect(classify('git status && npm test | tee out.log')).toMatchObject({ findings: [], scripts: [] });
});

test('code that cannot be read is unknown, and names its file and the operation in sight', () => {
  const options = createHome({
    '.openclaw/workspace/job.py': 'import subprocess\nsubprocess.run(["aliyun", "ecs", "DeleteInstance"])\n',
  });
  const { operation, api, uncertain } = findOne('python3 job.py', options);
  expect(operation).toMatchObject({ cli: 'aliyun', service: 'ecs', action: 'DeleteInstance', effect: 'unknown' });
  expect(operation.reason).toContain('job.py');
  expect(api).toBeUndefined();
  expect(uncertain.action).toBe(true);
});

test("an operation's command drops its wrappers and keeps plain words readable", () => {
  const { operation } = findOne(`timeout 9 aliyun oss rm "oss://b/k" --region=cn-hangzhou --include 'a b;*'`);
  expect(operation.command).toBe(`aliyun oss rm oss://b/k --region=cn-hangzhou --include 'a b;*'`);
  expect(operation.via).toEqual(['timeout']);
});

test('quoted words are read back as the same words', async () => {
  const word = fc.string({ unit: fc.constantFrom(...'ab=:,@%~#!*?$`\\\'" \n\t;&|<>(){}[]-删') });
  await fc.assert(
    fc.property(fc.array(word, { maxLength: 5 }), (values) => {
      const command = quoteWords(['aliyun', 'ecs', 'RunCommand', ...values.map((value) => `--A=${value}`)]);
      expect(findOne(command).flags.map(([, value]) => value)).toEqual(values);
    }),
    { seed: 4, numRuns: 500 },
  );
});

test('no run of words makes it throw', async () => {
  const word = fc.constantFrom(
    ...'ecs oss ossutil api cs GET / /a/%zz configure set help --help -- - -e -k --header Host= --a= --region'.split(
      ' ',
    ),
    '""',
    '$X',
    '"$X"',
    '--$X',
    '-$X',
    'a$X',
    '"$@"',
    '__proto__',
    'constructor',
    '--endpoint',
    '-ab=$X',
    '-t',
  );
  const program = fc.constantFrom('aliyun', 'ossutil', 'openclaw', 'cp', 'grep', 'python3');
  await fc.assert(
    fc.property(program, fc.array(word, { maxLength: 7 }), (name, words) => {
      expect(shownText(classify([name, ...words].join(' ')))).toContain(name);
    }),
    { seed: 4, numRuns: 3000 },
  );
});
