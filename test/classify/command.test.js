import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { quoteWords } from '../../src/text/quote.ts';
import { classify, createHome, findOne, shownText } from '../helpers/classify.js';

test('a command with nothing guarded has no findings', () => {
  expect(classify('git status && npm test | tee out.log')).toMatchObject({ findings: [], scripts: [] });
});

test('code that cannot be read is unknown, and names its file and the operation in sight', () => {
  const options = createHome({
    '.openclaw/workspace/job.rb': 'system("aliyun", "ecs", "DeleteInstance")\n',
  });
  const { operation, native, uncertain } = findOne('ruby job.rb', options);
  expect(operation).toMatchObject({ cli: 'aliyun', service: 'ecs', action: 'DeleteInstance', effect: 'unknown' });
  expect(operation.reason).toContain('job.rb');
  expect(native).toBeUndefined();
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

test.each(['gcloud --project=$P compute instances list', 'gsutil -u $P ls gs://logs'])(
  '%s could be any command, and its reason names none',
  (command) => {
    expect(findOne(command).operation.why.code).toBe('grammar.unknown-action');
  },
);
