import path from 'node:path';
import { expect, test } from 'vitest';
import { classify, createHome } from '../helpers/classify.js';

const helper = 'import subprocess\ndef call(*words):\n    subprocess.run(["aliyun", *words])\n';

function judge(command, files) {
  const options = createHome(files);
  const { findings, scripts } = classify(command, { ...options, cwd: options.home });
  return { findings, operations: findings.map(({ operation }) => operation), scripts, home: options.home };
}

test('a call is placed where its action is written, not in the helper that starts the CLI', () => {
  const { operations, home } = judge('python3 job.py', {
    'job.py': 'from cloud import call\n\ncall("ecs", "DescribeDisks")\nif input():\n    call("ecs", "DeleteDisk")\n',
    'cloud.py': helper,
  });

  expect(operations).toMatchObject([
    { action: 'DescribeDisks', via: ['python'], source: { file: path.join(home, 'job.py'), line: 3, column: 1 } },
    { action: 'DeleteDisk', effect: 'destructive', source: { line: 5, column: 5 } },
  ]);
});

test('an SDK call has the words of the CLI call, says its door, and is kept from advisers', () => {
  const source =
    'from alibabacloud_rds20140815 import client, models\nclient.Client(None).delete_dbinstance(models.DeleteDBInstanceRequest(dbinstance_id="rm-1"))';
  const [sdk] = judge('python3 job.py', { 'job.py': source }).findings;
  const [cli] = judge('aliyun rds DeleteDBInstance --DBInstanceId rm-1', {}).findings;
  const { service, action, effect } = cli.operation;

  expect(sdk.operation).toMatchObject({
    cli: 'aliyun',
    service,
    action,
    effect,
    via: ['python', 'alibabacloud_rds20140815'],
  });
  expect(sdk.operation.targets.join()).toContain('rm-1');
  expect([cli.native, sdk.native]).toEqual([expect.anything(), undefined]);
});

test('an approval covers every import, even one that these arguments do not reach', () => {
  const { scripts } = judge('python3 job.py', {
    'job.py': 'from cloud import call\ncall("ecs", "DeleteDisk")\ndef other():\n    from tools import rare\n',
    'cloud.py': helper,
    'tools/rare.py': '',
    'unrelated.py': '',
  });

  expect(scripts.map((script) => path.basename(script.path)).toSorted()).toEqual(['cloud.py', 'job.py', 'rare.py']);
});

test.each([
  [
    'steps',
    `${'def f0(x): return x\n'}${Array.from({ length: 40 }, (_, n) => `def f${n + 1}(x): f${n}(x); f${n}(x)\n`).join('')}f40(1)\n`,
  ],
  ['nesting', `x = ${'['.repeat(20_000)}${']'.repeat(20_000)}\n`],
  ['size', `x = 1 # ${'a'.repeat(2_000_000)}\n`],
])('a script past the limit on %s asks only if it points to a cloud', (_, heavy) => {
  const effects = (start) =>
    judge('python3 job.py', { 'job.py': start + heavy }).operations.map(({ effect }) => effect);

  expect(effects('import boto3\n')).toEqual(['unknown']);
  expect(effects('import subprocess\n')).toEqual([]);
});

test('a project with more files than a command may read passes unless it points to a cloud', () => {
  const modules = Array.from({ length: 250 }, (_, index) => [`m${index}.py`, `import m${index + 1}\n`]);
  const effects = (start) =>
    judge('python3 job.py', { ...Object.fromEntries(modules), 'job.py': `${start}import m0\n` }).operations.map(
      ({ effect }) => effect,
    );

  expect(effects('import subprocess\n')).toEqual([]);
  expect(effects('import boto3\n')).toContain('unknown');
});

test('a pattern that could take long is not applied', () => {
  const source = `${helper}import re\ncall("ecs", re.sub("(a+)+$", "", "Describe${'a'.repeat(50)}b"))\n`;

  expect(judge('python3 job.py', { 'job.py': source }).operations).toMatchObject([{ effect: 'unknown' }]);
});

test('a script that starts itself comes to an end', () => {
  const source = `${helper}import sys\ncall("ecs", "DeleteDisk")\nsubprocess.run([sys.executable, __file__])\n`;
  const { operations } = judge('python3 job.py', { 'job.py': source });

  expect(new Set(operations.map(({ why }) => why.code))).not.toContain('shell.limit');
  expect(operations[0]).toMatchObject({ action: 'DeleteDisk' });
});

/** `f13` takes about 100,000 steps to follow, and does nothing. */
const idle = `def f0(x): return x\n${Array.from({ length: 13 }, (_, n) => `def f${n + 1}(x): f${n}(x); f${n}(x)\n`).join('')}`;
const reasonsAfter = (start) =>
  judge('python3 job.py', { 'job.py': `${helper}${idle}${start}\ncall("ecs", "DescribeDisks")\n` }).operations.map(
    ({ action, why }) => action || why.code,
  );

test('a trace that finds nothing new is given up, and sooner once the script can no longer pass', () => {
  expect(reasonsAfter('f13(1)')).toEqual(['DescribeDisks']);
  expect(reasonsAfter('f13(1); f13(1); f13(1); f13(1)')).toEqual(['source.limit']);
  expect(reasonsAfter('eval(input()); f13(1)').toSorted()).toEqual(['source.evaluated', 'source.limit']);
});

test('each new call earns a trace more steps', () => {
  const steps = ['Images', 'Tags', 'Zones', 'Tasks'].map((name) => `f13(1); call("ecs", "Describe${name}")`);

  expect(reasonsAfter(steps.join('\n'))).toEqual(
    ['Images', 'Tags', 'Zones', 'Tasks', 'Disks'].map((name) => `Describe${name}`),
  );
});

test('a long loop that would use up the steps is followed for its last items at once', () => {
  const names = Array.from({ length: 150 }, (_, index) => `"n${index}"`).join(', ');

  expect(
    reasonsAfter(`for name in [${names}, "last"]:\n    f8(1)\n    if name == "last": call("ecs", "DescribeTags")`),
  ).toEqual(['DescribeTags', 'DescribeDisks']);
});
