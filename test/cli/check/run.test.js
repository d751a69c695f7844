import { describe, expect, onTestFinished, test } from 'vitest';
import packageJson from '../../../package.json' with { type: 'json' };
import { startCerone } from '../../helpers/cerone.js';
import { runInProcess as run } from '../../helpers/cli.js';

const read = 'aliyun ecs DescribeInstances';
const deletion = 'aliyun ecs DeleteInstance --InstanceId i-1 --region cn-beijing';
const hostConfig = (config) => ({ plugins: { entries: { 'cloud-hitl': { config } } } });
const line = (request) => `${JSON.stringify(request)}\n`;

test.each([
  [read, 0, 'allow'],
  ['', 0, 'allow'],
  [deletion, 3, 'ask'],
  ['openclaw approvals resolve 1 allow-once', 4, 'deny'],
])('check "%s" exits with %i', async (command, exitCode, decision) => {
  const result = await run(['check', '--json', command]);
  expect(result).toMatchObject({ exitCode, stderr: '' });
  expect(JSON.parse(result.stdout).decision).toBe(decision);
});

describe('readable output', () => {
  test('shows the decision, the operation and what decided', async () => {
    const { stdout } = await run(['check', `sudo ${deletion}`]);
    expect(stdout).toMatch(/^ASK {2}.+\n\n {2}ask +aliyun ecs DeleteInstance\n/);
    expect(stdout).toMatch(
      /target +i-1\n[^]*region +cn-beijing\n[^]*through +sudo\n[^]*decided by +effects\.destructive\n$/,
    );
  });

  test('shows the forms of a call with an optional flag as one operation', async () => {
    const script =
      'import os\nos.system("aliyun ecs DeleteDisk --DiskId d-1" + (" --ClientToken t" if input() else ""))';
    const { stdout } = await run(['check', '--cwd', 'work', 'python3 job.py'], { files: { 'work/job.py': script } });
    expect(stdout.match(/^ +(?:ask|call) /gm).map((label) => label.trim())).toEqual(['ask', 'call', 'call']);
  });

  test.each([
    [true, {}, true],
    [false, {}, false],
    [true, { NO_COLOR: '1' }, false],
    [true, { TERM: 'dumb' }, false],
    [false, { FORCE_COLOR: '1' }, true],
    [true, { FORCE_COLOR: '0' }, false],
  ])('on a terminal (%s) with %j is coloured: %s', async (isTTY, env, isColoured) => {
    const { stdout } = await run(['check', deletion], { isTTY, env });
    expect(stdout.includes('\u001B[33m')).toBe(isColoured);
  });

  test.each([[[]], [['--json']]])('with %j holds no secret and no invisible character', async (flags) => {
    const command = "aliyun ecs ModifyInstanceAttribute --Password hunter2 --InstanceId 'i-\u001B[2K\u202E\u009B'";
    const { stdout } = await run(['check', ...flags, command]);
    expect(stdout).toContain(String.raw`\u202e`);
    expect(stdout.replaceAll('\n', '')).not.toMatch(/hunter2|[\p{Cc}\p{Cf}]/u);
  });
});

describe('settings', () => {
  const strict = { rules: [{ match: 'aliyun', agent: 'main', decision: 'deny' }] };
  const files = {
    '.openclaw/openclaw.json': hostConfig(strict),
    'empty.json': {},
    'strict.json': strict,
    'bad.json': { rule: [] },
  };

  test.each([
    [[], 4],
    [['--agent', 'other'], 0],
    [['--config', 'empty.json'], 0],
    [['--config', 'strict.json'], 4],
    [['--config', '.openclaw/openclaw.json'], 4],
    [['--config', 'bad.json'], 2],
    [['--config', 'absent.json'], 2],
  ])("with %j beside OpenClaw's config, a read exits with %i", async (flags, exitCode) => {
    expect(await run(['check', ...flags, read], { files })).toMatchObject({ exitCode });
  });

  test('a note says when OpenClaw would not load the plugin', async () => {
    const result = await run(['check', deletion], {
      files: { '.openclaw/openclaw.json': { plugins: { enabled: false } } },
    });
    expect(result).toMatchObject({ exitCode: 3, stderr: expect.stringContaining('OpenClaw checks nothing') });
  });
});

test('--cwd chooses where scripts are found', async () => {
  const { stdout } = await run(['check', '--json', '--cwd', 'work', 'bash job.sh'], {
    files: { 'work/job.sh': deletion },
  });
  expect(JSON.parse(stdout).operations).toMatchObject([{ action: 'DeleteInstance' }]);
});

test('advisers are consulted only with --online, and get no secret', async () => {
  const cerone = await startCerone();
  onTestFinished(cerone.close);
  cerone.validate = () => ({ result: 'rejected', violations: ['Out of scope'] });
  const files = { '.openclaw/openclaw.json': hostConfig({ hitl: { mode: 'off' }, cerone: cerone.settings }) };
  const command = 'aliyun ecs ModifyInstanceAttribute --Password hunter2';
  expect(await run(['check', command], { files })).toMatchObject({ exitCode: 3 });
  expect(cerone.requests).toEqual([]);
  expect(await run(['check', '--online', command], { files })).toMatchObject({
    exitCode: 4,
    stdout: expect.stringContaining('Out of scope'),
  });
  expect(JSON.stringify(cerone.requests)).not.toContain('hunter2');
});

async function answer(input, options) {
  const { exitCode, stdout } = await run(['check', '--jsonl'], { input, ...options });
  expect(exitCode).toBe(0);
  return stdout
    .split('\n')
    .slice(0, -1)
    .map((text) => JSON.parse(text));
}

describe('--jsonl', () => {
  test('denies each bad line with its cause, and keeps the others in place', async () => {
    const lines = [
      '{"command": hunter2',
      '',
      '[]',
      '{"command": 1}',
      '{"command": "ls", "cwd": 1}',
      '{"command": "ls", "cwd": null}',
    ];
    const results = await answer([lines.join('\n')]);
    expect(results.map(({ decision, error }) => [decision, error])).toEqual([
      ['deny', 'The line is not valid JSON.'],
      ['deny', 'The line is empty.'],
      ['deny', 'Expected an object with "command" or "tool" as a string.'],
      ['deny', 'Expected an object with "command" or "tool" as a string.'],
      ['deny', 'Expected "cwd" and "agent" as strings.'],
      ['allow', undefined],
    ]);
  });

  test('reads a BOM, CRLF and characters split between chunks', async () => {
    const commands = ['echo 删除\u2028', deletion];
    const bytes = Buffer.from(`\uFEFF${commands.map((command) => JSON.stringify({ command })).join('\r\n')}\r\n`);
    const results = await answer([...bytes].map((byte) => Buffer.of(byte)));
    expect(results.map(({ command }) => command)).toEqual(commands);
  });

  test('refuses an overlong line and goes on', async () => {
    const results = await answer([...Array(20).fill('x'.repeat(1024 * 1024)), `\n${line({ command: read })}`]);
    expect(results).toMatchObject([
      { decision: 'deny', error: expect.stringContaining('limit') },
      { decision: 'allow' },
    ]);
  });

  test("takes each line's own folder and agent", async () => {
    const settings = hostConfig({ rules: [{ match: 'aliyun', agent: 'analyst', decision: 'deny' }] });
    const requests = [{ command: 'bash job.sh', cwd: 'work' }, { command: read, agent: 'analyst' }, { command: read }];
    const results = await answer(requests.map(line), {
      files: { 'work/job.sh': deletion, '.openclaw/openclaw.json': settings },
    });
    expect(results.map(({ decision }) => decision)).toEqual(['ask', 'deny', 'allow']);
  });
});

describe('usage', () => {
  test.each([
    [[], 'Usage: cloud-hitl'],
    [['chek'], 'Did you mean "check"?'],
    [['check'], 'Expected one command, in quotes, got 0 arguments.'],
    [['check', 'aliyun', 'oss', 'rm', '--help'], 'Expected one command, in quotes, got 3 arguments.'],
    [['check', '--jsonl', read], 'Expected commands on standard input only, got 1 argument.'],
    [['check', '--colour', read], 'Unknown option \'--colour\'.\nRun "cloud-hitl check --help" for usage.'],
    [['check', '--cwd', 'absent', read], '--cwd expects a folder'],
  ])('%j is a mistake', async (argv, message) => {
    expect(await run(argv)).toEqual({ exitCode: 2, stdout: '', stderr: expect.stringContaining(message) });
  });

  test.each([
    [['--help'], 'Commands:'],
    [['check', '-h'], '--jsonl'],
    [['help', 'audit'], 'cloud-hitl audit'],
    [['doctor', '--help'], 'cloud-hitl doctor'],
    [['--version'], packageJson.version],
  ])('%j prints what was asked for', async (argv, text) => {
    expect(await run(argv)).toEqual({ exitCode: 0, stdout: expect.stringContaining(text), stderr: '' });
  });
});
