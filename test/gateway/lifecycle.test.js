import path from 'node:path';
import { execa } from 'execa';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { startIms } from '../helpers/ims.js';
import { until } from '../helpers/until.js';
import { cloudCall } from './helpers/calls.js';
import { startGateway } from './helpers/gateway.js';

let ims;
let gateway;

beforeAll(async () => {
  ims = await startIms(({ CliCommand }) => (CliCommand.includes('i-escalate') ? 'ESCALATE' : 'ALLOW'));
  gateway = await startGateway({
    settings: { hitl: { endpoint: ims.url, timeoutSeconds: 30 } },
    hooks: { timeouts: { before_tool_call: 12_000 } },
  });
});

afterAll(async () => {
  await gateway?.close();
  await ims?.close();
});

const cli = (...words) => gateway.openclaw(['cloud-hitl', ...words], { reject: false });

async function doctor(run = cli) {
  const { exitCode, stdout } = await run('doctor', '--json');
  return { exitCode, ...Object.fromEntries(JSON.parse(stdout).checks.map((check) => [check.name, check])) };
}

test('doctor finds the gate working, by itself and inside openclaw', async () => {
  const bin = path.join(gateway.at('.openclaw/extensions/cloud-hitl'), 'dist/cli.cjs');
  const standalone = (...words) =>
    execa(process.execPath, [bin, ...words], { env: gateway.env, extendEnv: false, reject: false });
  const report = await doctor();
  expect(report).toMatchObject({
    exitCode: 0,
    Hook: { status: 'ok' },
    aliyun: { status: 'ok', detail: expect.stringContaining('Profile: default') },
    'Alibaba Cloud': { status: 'ok' },
    'Audit store': { status: 'ok' },
    'Control UI': { status: 'ok' },
    'Channel mockchat': { status: 'ok' },
    'Direct chats': { status: 'ok' },
    "Agent's note": { status: 'warn', fix: expect.stringContaining('allowConversationAccess') },
  });
  expect(await doctor(standalone)).toEqual(report);
});

test('check works inside openclaw, with its exit codes', async () => {
  const { exitCode, stdout } = await cli(
    'check',
    '--json',
    '--online',
    'aliyun ecs DeleteInstance --InstanceId i-escalate',
  );
  expect([exitCode, JSON.parse(stdout)]).toMatchObject([
    3,
    { decision: 'ask', reason: expect.stringContaining('Alibaba Cloud wants approval') },
  ]);
});

test.each([
  [
    'a reload of the plugin',
    (chat) => chat.sees(/Finished: .*still waiting/).then(() => gateway.openclaw(['plugins', 'reload', 'cloud-hitl'])),
  ],
  ['a change of settings during the hold', () => gateway.reconfigure({ confirmationTimeoutSeconds: 500 })],
])('%s voids the request, takes its card down and tells both sides', async (_, interrupt) => {
  const chat = gateway.webchat();
  const { target, call } = cloudCall('DeleteInstance');
  const script = await chat.run(call);
  await chat.card();
  await interrupt(chat);
  await chat.sees(/Not run: the gate restarted/);
  expect(await until(() => script.wakes[0])).toContain('restarted');
  expect([await chat.cards(), gateway.runs(target)]).toEqual([[], []]);
});

describe('with a short confirmationTimeoutSeconds', () => {
  beforeAll(() => gateway.reconfigure({ confirmationTimeoutSeconds: 3 }));

  test.concurrent.each([
    ['a card', 'any'],
    ['a link', 'escalate'],
  ])('the wait for %s ends', async (_, kind) => {
    const chat = gateway.webchat();
    const { target, call } = cloudCall('DeleteInstance', kind);
    await chat.run(call);
    await chat.sees(/Not run: the request timed out/);
    await chat.sees(/Finished: .*timed out/);
    expect([await chat.cards(), gateway.runs(target)]).toEqual([[], []]);
  });
});

test('invalid settings leave the gate loaded: cloud commands stop with the cause, and others run', async () => {
  await gateway.reconfigure({ confirmationTimeoutSeconds: 'soon' });
  expect(await doctor()).toMatchObject({ exitCode: 1, Hook: { status: 'ok' }, Settings: { status: 'fail' } });
  await gateway.kill();
  await gateway.start();
  const chat = gateway.webchat();
  const { target, call } = cloudCall('DescribeInstances');
  const script = await chat.run(call, { command: 'echo unrelated' });
  await chat.sees(/Finished: unrelated/);
  expect([script.results[0], gateway.runs(target)]).toEqual([
    expect.stringContaining('confirmationTimeoutSeconds: expected a number'),
    [],
  ]);
  await gateway.reconfigure({ confirmationTimeoutSeconds: 600 });
});

test('a gateway killed during a wait never runs the command, and says so when it is back', async () => {
  const chat = gateway.channel();
  const { target, call } = cloudCall('DeleteInstance', 'escalate');
  const script = await chat.run(call);
  await chat.sees(/Finished: .*still waiting/);
  await gateway.kill();
  ims.approvals.at(-1).answer('CONFIRMED');
  expect(await doctor()).toMatchObject({
    exitCode: 1,
    Hook: { status: 'fail', detail: expect.stringContaining('could not be reached') },
  });

  await gateway.start();
  await chat.sees(/Not run: the gate restarted/);
  expect(await until(() => script.wakes[0])).toContain('restarted');
  expect(gateway.runs(target)).toEqual([]);
  expect(await cli('audit', 'verify')).toMatchObject({ exitCode: 0 });
});

test('doctor notices a running gateway that checks nothing', async () => {
  await gateway.reconfigure({ enabled: false });
  expect(await doctor()).toMatchObject({
    exitCode: 1,
    Hook: { status: 'fail', detail: expect.stringContaining('without meeting the hook') },
  });
});
