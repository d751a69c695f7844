import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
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
    await build({ ...options, plugins: [], output: { ...options.output, dir: path.join(root, 'dist') } });
  }
}, 60_000);
afterAll(() => rmSync(root, { recursive: true }));

function start(argv, files) {
  const home = createFolder(files);
  return execaNode(path.join(root, 'dist/cli.cjs'), argv, {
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
