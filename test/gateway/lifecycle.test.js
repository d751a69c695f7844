import path from 'node:path';
import { execa } from 'execa';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { startIms } from '../helpers/ims.js';
import { until } from '../helpers/until.js';
import { cloudCall, surfaces } from './helpers/calls.js';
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

/** Changes the plugin's settings as an operator would, and waits for the running gateway to take them up. */
async function reconfigure(config, isApplied) {
  gateway.configure({ plugins: { entries: { 'cloud-hitl': { config } } } });
  await until(async () => {
    const report = await gateway.client.request('cloud-hitl.doctor', {}).catch(() => {});
    return report && isApplied(report.checks.find(({ name }) => name === 'Settings'));
  });
}

test('doctor finds the gate working, by itself and inside openclaw', async () => {
  const bin = path.join(gateway.at('.openclaw/extensions/cloud-hitl'), 'dist/cli.cjs');
  const standalone = (...words) =>
    execa(process.execPath, [bin, ...words], { env: gateway.env, extendEnv: false, reject: false });
  const report = await doctor();
  expect(report).toMatchObject({
    exitCode: 0,
    Hook: { status: 'ok' },
    Identity: { status: 'ok', detail: expect.stringContaining('Profile default') },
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

test('the trail shows who approved what and how it ended, while the gateway is writing it', async () => {
  const chat = gateway.channel();
  const { target, call } = cloudCall('DeleteInstance', 'any', ' --Password Tr0ub4dor-3');
  await chat.run(call);
  await chat.sees(/Approval needed/);
  await chat.say('/hitl');
  expect(await chat.sees(/Waiting in this chat/)).toMatch(new RegExp(`is on.*1.*${target}.*waits for openclaw`, 's'));
  await chat.answer('allow-once');
  await chat.sees(/Finished: simulated cloud/);

  const { stdout } = await cli('audit', 'list', '--json', '--session', chat.sessionKey);
  expect(stdout).toMatch(
    new RegExp(`${target}.*"outcome":"approved".*"person":"[^"]*${chat.from}.*"status":"completed","exitCode":0`, 's'),
  );
  expect(stdout + chat.messages().join() + JSON.stringify(ims.checks)).not.toContain('Tr0ub4dor');
  expect(await cli('audit', 'verify')).toMatchObject({ exitCode: 0 });
});

test('/hitl tells a stranger nothing', async () => {
  const [stranger, owner] = [gateway.channel({ authorized: false }), gateway.channel()];
  await stranger.say('/hitl');
  await stranger.say('/hitl pair');
  await owner.say('/hitl');
  await owner.sees(/Waiting in this chat:\*\* 0/);
  expect(stranger.messages().join()).not.toMatch(/cloud-hitl|Simplaix/);
});

test.each([
  [
    'a reload of the plugin',
    (chat) => chat.sees(/Finished: .*still waiting/).then(() => gateway.openclaw(['plugins', 'reload', 'cloud-hitl'])),
  ],
  [
    'a change of settings during the hold',
    () =>
      reconfigure(
        { confirmationTimeoutSeconds: 3, rules: [{ match: 'aliyun rds Delete*', decision: 'deny' }] },
        ({ detail }) => detail.includes('1 rule'),
      ),
  ],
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

describe.concurrent.each(surfaces)('confirmationTimeoutSeconds over %s', (_, open) => {
  test.each([
    ["OpenClaw's approval", 'any'],
    ['a link', 'escalate'],
  ])('ends the wait for %s', async (__, kind) => {
    const chat = open(gateway);
    const { target, call } = cloudCall('DeleteInstance', kind);
    await chat.run(call);
    await chat.sees(/Not run: the request timed out/);
    await chat.sees(/Finished: .*timed out/);
    expect([await chat.cards(), gateway.runs(target)]).toEqual([[], []]);
  });
});

test('invalid settings leave the gate loaded: cloud commands stop with the cause, and others run', async () => {
  await reconfigure({ confirmationTimeoutSeconds: 'soon' }, ({ status }) => status === 'fail');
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
  expect(await doctor()).toMatchObject({ exitCode: 1, Hook: { status: 'ok' }, Settings: { status: 'fail' } });
  await reconfigure({ confirmationTimeoutSeconds: 600 }, ({ status }) => status === 'ok');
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
  await reconfigure({ enabled: false }, ({ detail }) => detail.includes('switched off'));
  expect(await doctor()).toMatchObject({
    exitCode: 1,
    Hook: { status: 'fail', detail: expect.stringContaining('without meeting the hook') },
  });
});
