import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { pinVariables } from '../../src/hook/install/entries.ts';
import { hostVariables } from '../../src/hosts/list.ts';
import { ALIYUN_CONFIG, startIms } from '../helpers/ims.js';
import { createMachine } from '../hook/helpers.js';

const bin = path.join(import.meta.dirname, '../../src/cli/main.ts');
const entry = (command) => [
  { hooks: [{ type: 'command', command: `${pinVariables(hostVariables, { env: {} })} ${command}` }] },
];

/** Claude Code's settings with a hook that runs this checkout's source, so that no build is needed. */
function installed(
  command = `'${process.execPath}' '${bin}' hook claude # cloud-hitl hook claude || { exit 2; }`,
  more,
) {
  const hooks = { PreToolUse: entry(command), PostToolUse: entry(command), PostToolUseFailure: entry(command) };
  return { '.claude/settings.json': { hooks, ...more } };
}

async function doctor(options) {
  const { run, at } = createMachine(options);
  const { exitCode, stdout } = await run(['doctor', '--json'], { more: { PATH: at('bin'), HOME: at('.') } });
  return { exitCode, ...Object.fromEntries(JSON.parse(stdout).checks.map((check) => [check.name, check])) };
}

test('with the gate in no host it fails, and names the hosts that are here', async () => {
  expect(await doctor({ files: { 'bin/codex': '' } })).toMatchObject({
    exitCode: 1,
    Hosts: { status: 'fail' },
    Codex: { status: 'warn', fix: 'Run "cloud-hitl install codex".' },
  });
});

test.each([
  [
    'is switched off in the project',
    { ...installed(), 'work/.claude/settings.local.json': { disableAllHooks: true } },
    'disableAllHooks',
  ],
  ['is gone', installed('/gone/cloud-hitl hook claude || { exit 2; }'), '/gone/'],
  ['does not fail closed', installed('cloud-hitl hook claude'), 'fail closed'],
])('a hook that %s fails', async (_, files, cause) => {
  expect(await doctor({ files })).toMatchObject({
    exitCode: 1,
    'Claude Code': { detail: expect.stringContaining(cause) },
  });
});

test('a hook that keeps its requests elsewhere than this shell looks for them fails', async () => {
  const { run, at } = createMachine({ files: installed() });
  expect((await run(['doctor'], { more: { CLOUD_HITL_HOME: at('a') } })).stdout).toMatch(
    /fail +Claude Code.*CLOUD_HITL_HOME/,
  );
});

test('observe mode is said plainly, in the language that is asked for', async () => {
  const { run, at } = createMachine({ files: installed(), settings: { mode: 'observe' } });
  const more = { HOME: at('.') };
  expect(await run(['doctor'], { more })).toMatchObject({
    exitCode: 0,
    stdout: expect.stringMatching(/ok +Claude Code.*not protected/s),
  });
  expect((await run(['doctor'], { more: { ...more, LANG: 'zh_CN.UTF-8' } })).stdout).toContain('观察模式');
});

test.each([
  ['auto', 'warn'],
  ['required', 'fail'],
])('in mode %s, a service that forbids the check is a %s that names the permission', async (mode, status) => {
  const ims = await startIms(() => ({ Code: 'NoPermission' }));
  onTestFinished(ims.close);
  const files = { 'bin/aliyun': '', '.aliyun/config.json': ALIYUN_CONFIG };
  expect(await doctor({ files, settings: { hitl: { mode, endpoint: ims.url } } })).toMatchObject({
    aliyun: { detail: 'Guarded. Profile: default · Region: cn-hangzhou' },
    'Alibaba Cloud': {
      status,
      detail: expect.stringContaining('NoPermission'),
      fix: expect.stringContaining('ims:CheckHitlRule'),
    },
  });
});

test("only this machine's clouds and their advisers are checked", async () => {
  const checks = await doctor({ files: { 'bin/kubectl': '' } });
  expect(Object.keys(checks)).toEqual(['exitCode', 'Hosts', 'Settings', 'kubectl', 'Audit store']);
});

test.each([
  [{ effects: { destructive: 'allow' } }, 'warn', 'effects.destructive'],
  [{ enabled: false }, 'fail', 'enabled'],
  [{ mdoe: 1 }, 'fail', 'blocked until then'],
])('the settings %j are a %s', async (settings, status, fix) => {
  expect((await doctor({ settings })).Settings).toMatchObject({ status, fix: expect.stringContaining(fix) });
});

test('a store that cannot be written fails', async () => {
  expect((await doctor({ files: { '.cloud-hitl/audit.sqlite/a': '' } }))['Audit store']).toMatchObject({
    status: 'fail',
  });
});
