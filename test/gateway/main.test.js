import { afterAll, beforeAll, expect, test } from 'vitest';
import { startIms } from '../helpers/ims.js';
import { cloudCall } from './helpers/calls.js';
import { startGateway } from './helpers/gateway.js';

let ims;
let gateway;

beforeAll(async () => {
  // Each command's target says how the service is to answer.
  ims = await startIms(({ CliCommand }) => /i-(\w+)-/.exec(CliCommand)[1].toUpperCase());
  gateway = await startGateway({ settings: { hitl: { endpoint: ims.url, timeoutSeconds: 30 } } });
});

afterAll(async () => {
  await gateway?.close();
  await ims?.close();
});

const oneRun = (target) => [
  { command: expect.stringContaining(target), cwd: gateway.at('.openclaw/workspace/ops'), mark: target },
];

test('ALLOW passes a read and a change with no prompt, and DENY stops even a read', async () => {
  const chat = gateway.webchat();
  const calls = [
    cloudCall('DescribeInstances', 'allow'),
    cloudCall('StartInstance', 'allow'),
    cloudCall('DescribeInstances', 'deny'),
  ];
  await chat.run(...calls.map(({ call }) => call));
  await chat.sees(/Finished: .*denied.*The stand-in says DENY/);
  const [read, change] = calls;
  expect(calls.map(({ target }) => gateway.runs(target))).toEqual([oneRun(read.target), oneRun(change.target), []]);
  expect(ims.checks[0]).toMatchObject({
    CliCommand: read.call.command,
    AgentName: 'main',
    SessionId: chat.sessionKey,
    AccessKeyId: 'LTAIdefault',
  });
  expect(chat.messages()).toHaveLength(1);
});

test("in webchat a delete is held, and after Alibaba's link the host runs the original call", async () => {
  const chat = gateway.webchat();
  const { target, call } = cloudCall('DeleteInstance', 'escalate');
  const script = await chat.run(call);
  const prompt = await chat.sees(/Approval needed/);
  const approval = ims.approvals.at(-1);
  expect([prompt.includes(approval.link), gateway.runs(target)]).toEqual([true, []]);

  await chat.say('/hitl');
  await chat.sees(new RegExp(`is on.*${target}`, 's'));
  approval.answer('CONFIRMED');
  await chat.sees(/Finished: simulated cloud/);
  expect([gateway.runs(target), script.results.length, script.wakes]).toEqual([oneRun(target), 1, []]);
  expect(script.input).not.toContain(approval.id);
});

test('a denial on the card runs nothing, and the person and the agent learn why', async () => {
  const chat = gateway.webchat();
  const { target, call } = cloudCall('DeleteInstance', 'allow');
  await chat.run(call);
  await chat.answer('deny');
  await chat.sees(/Not run: the request was rejected/);
  await chat.sees(/Finished: .*rejected/);
  expect(gateway.runs(target)).toEqual([]);
});

test("on a channel that queues, a listed sender's typed answer runs the call once, and the trail says so", async () => {
  const [chat, stranger] = [gateway.channel(), gateway.channel({ from: 'Stranger-1' })];
  const { target, call } = cloudCall('DeleteInstance', 'allow', ' --Password Tr0ub4dor-3');
  const script = await chat.run(call);
  const line = await chat.line('allow-once');
  await stranger.say(line);
  await stranger.sees(/does not count/);
  expect(gateway.runs(target)).toEqual([]);

  await chat.say(line);
  await chat.sees(/Finished: simulated cloud/);
  expect(gateway.runs(target)).toEqual(oneRun(target));
  expect(script.input).not.toContain(line);

  const cli = (...words) => gateway.openclaw(['cloud-hitl', 'audit', ...words]);
  const { stdout } = await cli('list', '--json', '--session', chat.sessionKey);
  const person = `mockchat:${chat.from}`;
  expect([JSON.parse(stdout)].flat()).toMatchObject([
    { requester: person, approvals: [{ outcome: 'approved', approvers: [{ person }] }], result: { exitCode: 0 } },
  ]);
  expect(stdout + chat.messages().join() + JSON.stringify(ims.checks)).not.toContain('Tr0ub4dor');
  expect(await cli('verify')).toMatchObject({ exitCode: 0 });
});
