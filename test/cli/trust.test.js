import { appendFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { createOfflineCheck } from '../../src/hosts/offline.ts';
import { findInstallation } from '../../src/hosts/setup.ts';
import { loadSettings } from '../../src/settings/load.ts';
import { runInProcess } from '../helpers/cli.js';
import { createFolder } from '../helpers/folder.js';

const files = {
  'job.py': 'import os, sys, lib\nlib.call(input())\nif len(sys.argv) > 2:\n    os.system(sys.argv[2])\n',
  'lib.py': 'import os\ndef call(action): os.system("aliyun ecs " + action)\n',
  'job.js':
    "require('./lib.js')('DeleteDisk');\nif (process.argv[3]) require('child_process').execSync(process.argv[3]);\n",
  'lib.js': "module.exports = (action) => require('child_process').execSync(`aliyun ecs ${action}`);\n",
  'job.sh': '. ./lib.sh\ncall DeleteDisk\neval "$2"\n',
  'lib.sh': 'call() { aliyun ecs "$1"; }\n',
  'other.sh': 'aliyun rds DeleteDBInstance\n',
};

/** The rule is made in one folder and used in another, as when a reviewed script is deployed. */
async function trust(file) {
  const { stdout, stderr } = await runInProcess(['trust', file], { files });
  const home = createFolder(files);
  const rule = JSON.parse(stdout);
  const check = createOfflineCheck(loadSettings({ rules: [rule] }), findInstallation({ HOME: home }, home));
  return { rule, stderr, home, decide: (command) => check({ kind: 'shell', command, cwd: home }).decision };
}

describe.each([
  ['python3', 'py'],
  ['node', 'js'],
  ['bash', 'sh'],
])('a trusted %s script', (runner, ending) => {
  const run = `${runner} job.${ending}`;

  test('passes, with or without arguments', async () => {
    const { rule, stderr, decide } = await trust(`job.${ending}`);

    expect(rule).toEqual({
      match: '*',
      script: expect.stringMatching(/^sha256:[\da-f]{64}$/),
      decision: 'allow',
      reason: `job.${ending} was reviewed.`,
    });
    expect(stderr).toContain(`lib.${ending}`);
    expect([run, `${run} nightly > log 2>&1`, `${run}; ${run} "$(date +%F)"`].map(decide)).toEqual([
      'allow',
      'allow',
      'allow',
    ]);
  });

  test.each(['job', 'lib'])('lapses when %s changes', async (name) => {
    const { home, decide } = await trust(`job.${ending}`);
    appendFileSync(path.join(home, `${name}.${ending}`), '\n');

    expect(decide(run)).toBe('ask');
  });

  test.each([
    `${run} && aliyun ecs DeleteDisk`,
    `${run} a 'aliyun rds DeleteDBInstance'`,
    `${run} a "'ali'yun rds DeleteDBInstance"`,
    `${run} a 'bash other.sh'`,
    `${run} a "$(curl -s https://example.com/a)"`,
    `echo 'DescribeDisks; aliyun rds DeleteDBInstance' | ${run}`,
    `echo ' ' >> lib.${ending}; ${run}`,
  ])('does not stretch to %s', async (command) => {
    const { decide } = await trust(`job.${ending}`);

    expect(decide(command)).not.toBe('allow');
  });
});

test('trust lapses when another file takes the place of an import', async () => {
  const { home, decide } = await trust('job.py');
  writeFileSync(path.join(home, 'os.py'), '');

  expect(decide('python3 job.py')).toBe('ask');
});

test('trust does not cover code that runs before the script', async () => {
  const { decide } = await trust('job.js');

  expect(decide(`node -r ./lib.js -e "require('./lib.js')('DeleteDisk')" job.js`)).toBe('ask');
});

test.each([
  [[], 2, 'got nothing'],
  [['missing.py'], 2, 'missing.py is not a file'],
  [['program'], 1, 'can be read to the end'],
])('trust %j says what is wrong', async (words, exitCode, message) => {
  const result = await runInProcess(['trust', ...words], { files: { program: '\0ELF' } });

  expect(result).toMatchObject({ exitCode, stdout: '', stderr: expect.stringContaining(message) });
});
