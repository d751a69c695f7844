import { setTimeout } from 'node:timers/promises';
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

    return kind.toUpperCase();
  });
  // The short hook timeout makes the plugin park a webchat call after seconds, not minutes.
  gateway = await startGateway({
    settings: { hitl: { endpoint: ims.url, timeoutSeconds: 30 } },
    hooks: { timeouts: { before_tool_call: 15_000 } },
  });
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

async function escalate(chat) {
  const { target, call } = cloudCall('DeleteInstance', 'escalate');
  const script = await chat.run(call);
  await chat.sees(/Approval needed/);
  return { target, call, script, approval: approvalOf(target) };
}

describe.concurrent.each(surfaces)('over %s', (surface, open) => {
  test('an approval after parking wakes the agent, and admits its call once', async () => {
    const chat = open(gateway);
    const { target, call, script, approval } = await escalate(chat);
    await chat.sees(/Finished: .*still waiting/);
    expect([checksOf(target).length, gateway.runs(target)]).toEqual([1, []]);

    // The agent tries the same call once more after the approved run, and that needs an approval of its own.
    script.add(call);
    approval.answer('SUCCESS');
    await until(() => chat.messages().filter((text) => text.includes('Approval needed')).length === 2);
    ims.approvals.findLast(({ command }) => command.includes(target)).answer('REJECTED');
    await chat.sees(/Not run: the request was rejected/);
    await until(() => script.input.includes('the request was rejected'));
    expect(gateway.runs(target)).toEqual(oneRun(target));
    expect(script.input).not.toContain(approval.id);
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
    expect([gateway.runs(removal.target), await chat.cards()]).toEqual([oneRun(removal.target), []]);
  });

  test('a rejected call asks again only once the person has written', async () => {
    const chat = open(gateway);
    const { target, call } = cloudCall('DeleteInstance', 'allow');
    const script = await chat.run(call, { ...call, command: `${call.command}  # once more` });
    await chat.answer('deny');
    await chat.sees(/Finished: .*has not written since/s);
    expect(await chat.cards()).toEqual([]);

    script.add(call);
    await chat.say('Do it after all.');
    await chat.card();
    await chat.answer('allow-once');
    await chat.sees(/Finished: simulated cloud/);
    expect(gateway.runs(target)).toEqual(oneRun(target));
  });

  test('a chat message during the wait does not lose the approval', async () => {
    const chat = open(gateway);
    const { target, script, approval } = await escalate(chat);
    await chat.say('How is it going?');
    await setTimeout(2000);
    approval.answer('CONFIRMED');
    await chat.sees(/Finished: simulated cloud/);
    await until(() => script.input.includes('How is it going?'));
    expect(script.results.some((text) => text.includes('Skipped'))).toBe(surface === 'webchat');
    expect([gateway.runs(target), checksOf(target).length]).toEqual([oneRun(target), 1]);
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
    expect(script.input).not.toContain(approval.id);
    expect(gateway.runs(target)).toEqual([]);
  });

  test('a message that is sent to a channel while the woken agent is at work reaches it', async () => {
    const chat = gateway.channel();
    const { target, call } = cloudCall('DeleteInstance', 'allow');
    const script = await chat.run(call, { command: 'sleep 5' });
    await chat.answer('allow-once');
    await until(() => gateway.runs(target)[0]);
    await chat.say('How is it going?');
    await until(() => script.input.includes('How is it going?'));
    expect(gateway.runs(target)).toEqual(oneRun(target));
  });

  test('DingTalk gets its in-app link, in Chinese', async () => {
    const chat = gateway.channel({ channel: 'dingtalk' });
    const { target, call } = cloudCall('DeleteInstance', 'escalate');
    await chat.run(call);
    const prompt = await chat.sees(/需要审批.*阿里云要求审批/s);
    expect(prompt).toContain(
      `(dingtalk://dingtalkclient/page/link?url=${encodeURIComponent(approvalOf(target).link)}&pc_slide=true)`,
    );
    approvalOf(target).answer('REJECTED');
    await chat.sees(/未执行：审批被拒绝.*已在审批页面被拒绝/s);
  });

  test('what could not be sent to the service also needs approval in OpenClaw', async () => {
    const chat = gateway.channel();
    const { target, call } = cloudCall('DeleteInstance', 'escalate', '; aliyun configure get');
    await chat.run(call);
    await chat.sees(/approval 1 of 2.*Review and approve/s);
    await chat.answer('allow-once');
    await chat.sees(/is counted.*Alibaba Cloud's approval link/s);
    expect(gateway.runs(target)).toEqual([]);

    approvalOf(target).answer('CONFIRMED');
    await chat.sees(/Finished: simulated cloud/);
    expect(gateway.runs(target)).toEqual(oneRun(target));
  });

  test("an admin's card answers a channel's request, and the record says that the sign-in is shared", async () => {
    const chat = gateway.channel({ from: 'Stranger-1' });
    const { target, call } = cloudCall('DeleteInstance', 'allow');
    await chat.run(call);
    await chat.sees(/You may not approve this yourself/);
    await gateway.client.request('plugin.approval.resolve', { id: (await chat.card()).id, decision: 'allow-once' });
    await chat.sees(/Finished: simulated cloud/);
    const [{ requester, approvals }] = gateway.calls(target);
    expect([requester, approvals[0].approvers]).toEqual([
      'mockchat:Stranger-1',
      [{ via: 'openclaw', sharedSignIn: 'Test operator' }],
    ]);
  });

  test("on an open channel a stranger's own /approve does not count, and a listed sender's does", async () => {
    const [stranger, listed] = [
      gateway.channel({ from: 'Stranger-2', group: 'Open-Room' }),
      gateway.channel({ group: 'Open-Room' }),
    ];
    const { target, call } = cloudCall('DeleteInstance', 'allow');
    const hostLine = /\/approve \S+ allow-once/;
    await stranger.run(call);
    await stranger.say(hostLine.exec(await stranger.sees(hostLine))[0]);
    const notice = await stranger.sees(/does not count.*still waits/s);
    expect(gateway.runs(target)).toEqual([]);

    await listed.say(hostLine.exec(notice)[0]);
    await listed.sees(/Finished: simulated cloud/);
    expect(gateway.calls(target)).toMatchObject([
      { approvals: [{ approvers: [{ person: `mockchat:${listed.from}` }] }] },
    ]);
  });

  test('a sender whom the operator paired may approve', async () => {
    await gateway.pair('Paired-1');
    const chat = gateway.channel({ from: 'Paired-1' });
    await chat.run(cloudCall('DeleteInstance', 'allow').call);
    await chat.answer('allow-once');
    expect(await chat.sees(/Finished: simulated cloud/)).toContain('DeleteInstance');
  });

  test('the record has the time that a call ran without its wait, and how a slow one ended', async () => {
    const chat = gateway.webchat();
    const { target, call } = cloudCall('DeleteInstance', 'allow', '; sleep 2; exit 3');
    await chat.run({ ...call, background: true });
    await chat.card();
    await setTimeout(8000);
    await chat.answer('allow-once');
    const { result } = await until(() => gateway.calls(target).find((each) => each.result?.exitCode === 3));
    expect(result.durationMs).toBeGreaterThanOrEqual(1900);
    expect(result.durationMs).toBeLessThan(8000);
  });
});
