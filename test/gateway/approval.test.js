import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { startIms } from '../helpers/ims.js';
import { until } from '../helpers/until.js';
import { cloudCall, surfaces } from './helpers/calls.js';
import { startGateway } from './helpers/gateway.js';

let ims;
let gateway;

beforeAll(async () => {
  // Each command's target says how the service is to answer.
  ims = await startIms((parameters, { request }) => {
    const [, kind] = /i-(\w+)-/.exec(parameters.CliCommand);
    if (kind === 'down') {
      return void request.socket.destroy();
    }

    return kind === 'brief' ? ims.escalate(parameters, { ApprovalTimeout: 4 }) : kind.toUpperCase();
  });
  // The short hook timeout makes the plugin park a call after seconds, not minutes.
  gateway = await startGateway({
    settings: { hitl: { endpoint: ims.url, timeoutSeconds: 30 } },
    hooks: { timeouts: { before_tool_call: 20_000 } },
  });
  const chat = gateway.webchat();
  await chat.run({ command: 'true' });
  await chat.sees(/Finished/);
});

afterAll(async () => {
  await gateway?.close();
  await ims?.close();
});

const checksOf = (target) => ims.checks.filter(({ CliCommand }) => CliCommand.includes(target));
const approvalOf = (target) => ims.approvals.find(({ command }) => command.includes(target));
const oneRun = (target) => [
  { command: expect.stringContaining(target), cwd: gateway.at('.openclaw/workspace/ops'), mark: target },
];

async function escalate(chat, kind = 'escalate') {
  const { target, call } = cloudCall('DeleteInstance', kind);
  const script = await chat.run(call);
  const prompt = await chat.sees(/Approval needed/);
  return { target, call, script, prompt, approval: approvalOf(target) };
}

describe.concurrent.each(surfaces)('over %s', (surface, open) => {
  test('ALLOW passes a read and a change with no prompt', async () => {
    const chat = open(gateway);
    const [read, change] = [cloudCall('DescribeInstances', 'allow'), cloudCall('StartInstance', 'allow')];
    await chat.run(read.call, change.call);
    await chat.sees(/Finished: simulated cloud: ecs StartInstance/);
    expect([gateway.runs(read.target), gateway.runs(change.target)]).toEqual([
      oneRun(read.target),
      oneRun(change.target),
    ]);
    expect(checksOf(read.target)).toMatchObject([
      { CliCommand: read.call.command, AgentName: 'main', SessionId: chat.sessionKey, AccessKeyId: 'LTAIdefault' },
    ]);
    expect(chat.messages()).toHaveLength(1);
  });

  test('DENY blocks even a read, with its reason', async () => {
    const chat = open(gateway);
    const { target, call } = cloudCall('DescribeInstances', 'deny');
    await chat.run(call);
    await chat.sees(/Finished: .*denied.*The stand-in says DENY/);
    expect(gateway.runs(target)).toEqual([]);
  });

  test('an approval during the hold lets the host run the original call', async () => {
    const chat = open(gateway);
    const { target, script, prompt, approval } = await escalate(chat);
    expect(prompt).toContain(approval.link);
    expect(gateway.runs(target)).toEqual([]);

    approval.answer('CONFIRMED');
    await chat.sees(/Finished: simulated cloud/);
    expect(gateway.runs(target)).toEqual(oneRun(target));
    expect([script.results.length, script.wakes, checksOf(target).length]).toEqual([1, [], 1]);
    expect(script.input).not.toContain(approval.id);
  });

  test('an approval after parking wakes the agent, and admits its call once', async () => {
    const chat = open(gateway);
    const { target, call, script, approval } = await escalate(chat);
    script.add(call);
    await chat.sees(/Finished: .*still waiting/);
    expect([script.results.length, checksOf(target).length, gateway.runs(target)]).toEqual([2, 1, []]);

    // The agent tries the same call once more after the approved run, and that needs an approval of its own.
    script.add(call);
    approval.answer('SUCCESS');
    await until(
      () =>
        checksOf(target).length === 2 &&
        chat.messages().filter((text) => text.includes('Approval needed')).length === 2,
    );
    ims.approvals.findLast(({ command }) => command.includes(target)).answer('REJECTED');
    await chat.sees(/Finished: .*rejected/);
    expect(gateway.runs(target)).toEqual(oneRun(target));
    expect(script.input).not.toContain(approval.id);
  });

  test.each([
    ['a rejection', 'escalate', (approval) => approval.answer('REJECTED'), 'the request was rejected'],
    ['a cancellation', 'escalate', (approval) => approval.answer('CANCELLED'), 'the request was cancelled'],
    ["the service's timeout", 'brief', () => {}, 'the request timed out'],
    [
      'a bad token',
      'escalate',
      (approval) => approval.answer('CONFIRMED', 'forged'),
      'the approval token was not valid',
    ],
  ])('after %s nothing runs, and the person and the agent learn why', async (_, kind, act, news) => {
    const chat = open(gateway);
    const { target, script, approval } = await escalate(chat, kind);
    act(approval);
    await chat.sees(new RegExp(`Not run: ${news}`));
    await chat.sees(/Finished/);
    expect(script.results).toEqual([expect.stringContaining(news)]);
    expect(gateway.runs(target)).toEqual([]);
  });

  test('a rejection after parking wakes the agent with the news', async () => {
    const chat = open(gateway);
    const { target, script, approval } = await escalate(chat);
    await chat.sees(/Finished: .*still waiting/);
    approval.answer('REJECTED');
    await chat.sees(/Not run: the request was rejected/);
    expect(await until(() => script.wakes[0])).toContain('the request was rejected');
    expect(gateway.runs(target)).toEqual([]);
  });

  test('a chat message during the wait does not lose the approval', async () => {
    const chat = open(gateway);
    const { target, script, approval } = await escalate(chat);
    await chat.say('How is it going?');
    await new Promise((resolve) => setTimeout(resolve, 2000));
    approval.answer('CONFIRMED');
    await chat.sees(/Finished: simulated cloud/);
    await until(() => script.input.includes('How is it going?'));
    expect(script.results.some((text) => text.includes('Skipped'))).toBe(surface === 'webchat');
    expect([gateway.runs(target), checksOf(target).length]).toEqual([oneRun(target), 1]);
  });

  test('with the service down a read passes, and a delete gets a prompt that says so', async () => {
    const chat = open(gateway);
    const [read, removal] = ['DescribeInstances', 'DeleteInstance'].map((action) =>
      cloudCall(action, 'down', ' --profile prod'),
    );
    await chat.run(read.call, removal.call);
    const { request } = await chat.card();
    expect(request).toMatchObject({
      severity: 'critical',
      allowedDecisions: ['allow-once', 'deny'],
      title: expect.stringContaining('DeleteInstance'),
    });
    expect(request.description).toMatch(/prod.*cn-beijing.*Alibaba Cloud could not be consulted/s);
    expect([gateway.runs(read.target), gateway.runs(removal.target)]).toEqual([oneRun(read.target), []]);

    await chat.answer('allow-once');
    await chat.sees(/Finished: simulated cloud: ecs DeleteInstance/);
    expect(gateway.runs(removal.target)).toEqual(oneRun(removal.target));
  });

  test("ALLOW does not pass a delete, and a denial in OpenClaw's own approval stops it", async () => {
    const chat = open(gateway);
    const { target, call } = cloudCall('DeleteInstance', 'allow');
    await chat.run(call);
    await chat.answer('deny');
    await chat.sees(/Not run: the request was rejected/);
    await chat.sees(/Finished: .*rejected/);
    expect(gateway.runs(target)).toEqual([]);
  });

  test("OpenClaw's own approval still counts after parking", async () => {
    const chat = open(gateway);
    const { target, call } = cloudCall('DeleteInstance', 'allow');
    await chat.run(call);
    await chat.sees(/Finished: .*still waiting/);
    await chat.answer('allow-once');
    await chat.sees(/Finished: simulated cloud/);
    expect(gateway.runs(target)).toEqual(oneRun(target));
  });
});

describe.concurrent('on any surface', () => {
  test('stopping the run cancels the request, and the agent hears of it in its next turn', async () => {
    const chat = gateway.webchat();
    const { target, script, approval } = await escalate(chat);
    await gateway.client.request('chat.abort', { sessionKey: chat.sessionKey });
    await chat.sees(/Not run: the request was cancelled/);
    approval.answer('CONFIRMED');
    await chat.say('What happened?');
    await until(() => script.input.includes('What happened?'));
    expect(script.input).toContain('the request was cancelled');
    expect(gateway.runs(target)).toEqual([]);
  });

  test('DingTalk gets its in-app link, in Chinese', async () => {
    const chat = gateway.channel({ channel: 'dingtalk' });
    const { target, call } = cloudCall('DeleteInstance', 'escalate');
    await chat.run(call);
    const prompt = await chat.sees(/需要审批/);
    expect(prompt).toContain(
      `(dingtalk://dingtalkclient/page/link?url=${encodeURIComponent(approvalOf(target).link)}&pc_slide=true)`,
    );
    approvalOf(target).answer('REJECTED');
    await chat.sees(/未执行：审批被拒绝/);
  });

  test('what could not be sent to the service also needs approval in OpenClaw', async () => {
    const chat = gateway.webchat();
    const { target, call } = cloudCall('DeleteInstance', 'escalate', '; aliyun configure get');
    await chat.run(call);
    await chat.sees(/Approval needed/);
    approvalOf(target).answer('CONFIRMED');
    await chat.sees(/Finished: .*still waiting/);
    expect(gateway.runs(target)).toEqual([]);

    await chat.answer('allow-once');
    await chat.sees(/Finished: simulated cloud/);
    expect(gateway.runs(target)).toEqual(oneRun(target));
  });
});
