import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { cloudCall } from './helpers/calls.js';
import { feishuPlugin, startFeishu } from './helpers/feishu.js';
import { startGateway } from './helpers/gateway.js';

const listed = Array.from({ length: 20 }, (_, index) => `ou_listed${index}`);

let feishu;
let gateway;
let count = 0;

beforeAll(async () => {
  feishu = await startFeishu();
  // Anybody may write to the bot, and the operator has listed only some of them.
  const access = { dmPolicy: 'open', allowFrom: ['*', ...listed], groupPolicy: 'open', requireMention: true };
  gateway = await startGateway({
    env: feishu.env,
    channelPlugin: { ...feishuPlugin, channels: { feishu: { ...feishu.channel, ...access } } },
  });
});

afterAll(async () => {
  await gateway?.close();
  await feishu?.close();
});

const places = [
  ['a direct chat', () => undefined],
  ['a group', () => `oc_group${count}`],
];

async function askToDelete(group) {
  const chat = feishu.chat(gateway, listed[count++], group);
  const { target, call } = cloudCall('DeleteInstance');
  const script = await chat.run(call);
  await chat.sees(new RegExp(`需要审批.*${target}`, 's'));
  return { chat, target, script };
}

describe.each(places)('with the real Feishu plugin, in %s', (_, chooseGroup) => {
  // The hold would last five minutes, and `sees` gives up long before that.
  test('/hitl and an approval are not queued behind the call, which runs once', async () => {
    const { chat, target } = await askToDelete(chooseGroup());
    await chat.say('/hitl');
    await chat.sees(new RegExp(`已开启.*${target}`, 's'));
    const line = await chat.line('allow-once');
    await chat.say(line);
    await chat.sees(/已批准/);
    await chat.sees(/Finished: simulated cloud/);
    await chat.say(line);
    await chat.sees(/没有编号为/);
    expect(gateway.runs(target)).toMatchObject([{ mark: target }]);
    expect(gateway.calls(target)).toMatchObject([
      { requester: `feishu:${chat.from}`, approvals: [{ approvers: [{ person: `feishu:${chat.from}` }] }] },
    ]);
  });

  test('a denial runs nothing, and the agent hears of it', async () => {
    const { chat, target, script } = await askToDelete(chooseGroup());
    await chat.answer('deny');
    await chat.sees(/未执行：审批被拒绝/);
    await expect.poll(() => script.wakes[0], { timeout: 60_000 }).toContain('rejected');
    expect(gateway.runs(target)).toEqual([]);
  });

  test("an outsider's answer does not count, by either command, and they are told why", async () => {
    const group = chooseGroup();
    const { chat, target } = await askToDelete(group);
    const outsider = feishu.chat(gateway, `ou_outsider${count}`, group);
    await outsider.say(await chat.line('allow-once'));
    await outsider.sees(/不生效：只有所有者/);
    const [hostLine] = /\/approve \S+ allow-once/.exec(await chat.sees(/\/approve /));
    await outsider.say(hostLine);
    await outsider.sees(/not authorized/);
    expect(gateway.runs(target)).toEqual([]);

    await chat.say(hostLine);
    await chat.sees(/Finished: simulated cloud/);
    expect(gateway.runs(target)).toHaveLength(1);
  });
});

describe('when nobody answers in time', () => {
  beforeAll(() => gateway.reconfigure({ confirmationTimeoutSeconds: 6 }));

  test.each(places)('in %s nothing runs, not even after a late approval', async (_, chooseGroup) => {
    const { chat, target } = await askToDelete(chooseGroup());
    await chat.sees(/未执行：审批已超时/);
    await chat.answer('allow-once');
    await chat.sees(/没有编号为/);
    expect(gateway.runs(target)).toEqual([]);
  });
});
