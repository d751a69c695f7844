import { once } from 'node:events';
import { cpSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { execaNode } from 'execa';
import { build } from 'rolldown';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import builds from '../../rolldown.config.js';
import { createFolder } from '../helpers/folder.js';
import { startSimplaix } from '../helpers/simplaix.js';

let root;

// The copy sits inside the project, so that it finds the dependencies that are not bundled.
beforeAll(async () => {
  mkdirSync('.cache', { recursive: true });
  root = path.resolve(mkdtempSync('.cache/bin-'));
  writeFileSync(path.join(root, 'package.json'), '{"type": "module"}');
  writeFileSync(path.join(root, 'config.json'), '{"effects": {"secret": "deny"}}');
  for (const options of builds) {
    // The licence plugin would write into the project's own dist.
    const plugins = options.output.format === 'cjs' ? options.plugins : [];
    await build({ ...options, plugins, output: { ...options.output, dir: path.join(root, 'dist') } });
  }
}, 60_000);
afterAll(() => rmSync(root, { recursive: true }));

function start(argv, files, { home = createFolder(files), folder = root } = {}) {
  return execaNode(path.join(folder, 'dist/cli.cjs'), argv, {
    cwd: home,
    env: { HOME: home, TMPDIR: home },
    extendEnv: false,
    ipc: false,
    reject: false,
  });
}

test.each([
  ['aliyun ecs DescribeRegions', 0, /^ALLOW/],
  ['aliyun ecs DeleteInstance', 3, /^ASK/],
  ['aliyun configure get', 4, /^DENY/],
])(
  'the built CLI, with the config.json beside it, answers "%s" with exit code %i',
  async (command, exitCode, output) => {
    expect(await start(['check', command])).toMatchObject({
      exitCode,
      stdout: expect.stringMatching(output),
      stderr: '',
    });
  },
);

test("it reads OpenClaw's JSON5, and exits with 2 on bad settings", async () => {
  const files = { '.openclaw/openclaw.json': "{ plugins: { entries: { 'cloud-hitl': { config: { efects: {} } } } } }" };
  expect(await start(['check', 'ls'], files)).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('Did you mean "effects"?'),
  });
});

test('it loads a subcommand on use', async () => {
  expect(await start(['audit', 'nothing'])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('list, verify or export'),
  });
});

test('it loads the advisers for --online, and they share its settings', async () => {
  const simplaix = await startSimplaix();
  onTestFinished(simplaix.close);
  const files = {
    'settings.json': { hitl: { mode: 'off' }, simplaix: { gatewayUrl: simplaix.url, providerId: 'openclaw' } },
  };
  expect(
    await start(['check', '--online', '--config', 'settings.json', 'aliyun ecs DescribeRegions'], files),
  ).toMatchObject({
    exitCode: 4,
    stdout: expect.stringContaining('SIMPLAIX_AGENT_RUNTIME_TOKEN is not set'),
  });
});

test('--jsonl answers each line before the next is sent', async () => {
  const subprocess = start(['check', '--jsonl']);
  const decisions = [];
  for (const command of ['aliyun ecs DescribeRegions', 'aliyun ecs DeleteInstance']) {
    subprocess.stdin.write(`${JSON.stringify({ command })}\n`);
    decisions.push(JSON.parse(await once(subprocess.stdout, 'data')).decision);
  }

  subprocess.stdin.end();
  expect(decisions).toEqual(['allow', 'ask']);
  expect(await subprocess).toMatchObject({ exitCode: 0 });
});

test('a reader that leaves early causes no error, and never turns a deny into exit code 0', async () => {
  const subprocess = start(['check', 'aliyun configure get']);
  subprocess.stdout.destroy();
  expect(await subprocess).toMatchObject({ exitCode: 4, stderr: '' });
});

test('an answer that is larger than a pipe holds arrives whole', async () => {
  const { stdout } = await start(['check', '--json', 'aliyun ecs DeleteInstance --InstanceId i-1;'.repeat(2000)]);
  expect(JSON.parse(stdout).operations).toHaveLength(2000);
});

const script = `python3 -c 'import boto3; boto3.client("s3").delete_bucket(Bucket="logs")'`;

function copyPackage() {
  const folder = mkdtempSync(`${root}-`);
  onTestFinished(() => rmSync(folder, { recursive: true }));
  cpSync(root, folder, { recursive: true });
  return folder;
}

test('a part is loaded only by a call that needs it, and gives the same verdict from its cache', async () => {
  const home = createFolder();
  const isLoaded = (part) => readdirSync(path.join(home, '.cache/cloud-hitl')).includes(`main-part-${part}.cjs.v8`);
  await start(['check', 'git status'], {}, { home });
  expect(['code', 'make', 'azure'].filter(isLoaded)).toEqual([]);

  const first = await start(['check', script], {}, { home });
  expect(['code', 'make', 'azure'].filter(isLoaded)).toEqual(['code']);
  expect(first).toMatchObject({ exitCode: 3, stdout: expect.stringContaining('delete-bucket') });
  expect(await start(['check', script], {}, { home })).toMatchObject({ stdout: first.stdout, stderr: '' });
});

test('a part that is missing ends the command without a verdict', async () => {
  const folder = copyPackage();
  rmSync(path.join(folder, 'dist/main-part-code.cjs'));
  expect(await start(['check', script], {}, { folder })).toMatchObject({
    exitCode: 2,
    stdout: '',
    stderr: expect.stringContaining('main-part-code.cjs'),
  });
});

test('a package that is replaced while it runs does not mix two versions', async () => {
  const folder = copyPackage();
  const subprocess = start(['check', '--jsonl'], {}, { folder });
  subprocess.stdin.write('{"command": "ls"}\n');
  await once(subprocess.stdout, 'data');
  writeFileSync(path.join(folder, 'dist/main.cjs'), '');
  subprocess.stdin.end(`${JSON.stringify({ command: script })}\n`);
  expect(await subprocess).toMatchObject({ exitCode: 2, stderr: expect.stringContaining('replaced while it ran') });
});

test('--jsonl ends when its reader has left, though more input may come', async () => {
  const subprocess = start(['check', '--jsonl']);
  subprocess.stdout.destroy();
  subprocess.stdin.write('{"command": "ls"}\n');
  expect(await subprocess).toMatchObject({ exitCode: 0, stderr: '' });
});

test('check needs no Map.groupBy, which Node 20 lacks', async () => {
  const home = createFolder({ 'older.cjs': 'delete Map.groupBy' });
  const options = {
    cwd: home,
    env: { HOME: home },
    extendEnv: false,
    nodeOptions: ['--require', './older.cjs'],
    reject: false,
  };
  expect(await execaNode(path.join(root, 'dist/cli.cjs'), ['check', script], options)).toMatchObject({
    exitCode: 3,
    stdout: expect.stringContaining('delete-bucket'),
  });
});
