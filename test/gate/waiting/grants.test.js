import { expect, test } from 'vitest';
import { openGate, STOP, waiting } from '../helpers.js';

test.each([
  ['one write', STOP, true],
  ['a write beside a read', `aliyun ecs DescribeRegions; ${STOP}`, true],
  ['a delete', 'aliyun ecs DeleteInstance', false],
  ['a secret', 'aliyun kms GetSecretValue', false],
  ['two different writes', `${STOP}; aliyun ecs StartInstance`, false],
  ['an unknown action', 'aliyun ecs "$ACTION"', false],
  ['an unknown profile', `${STOP} --profile "$P"`, false],
  ['another machine', `ssh bastion ${STOP}`, false],
  ['a call with a warning', "aliyun ecs RunCommand --InstanceId.1 i-1 --CommandContent 'df -h'", false],
  ['a change to the gate', 'openclaw plugins disable cloud-hitl', false],
])('"always allow" is offered for %s: %s', async (_, command, offersAlways) => {
  const world = openGate();
  await world.check(command);
  expect(world.cards).toMatchObject([{ offersAlways }]);
});

test('"always allow" is not offered where a rule asks', async () => {
  const world = openGate({ rules: [{ match: 'aliyun ecs Stop*', decision: 'ask' }] });
  await world.check(STOP);
  world.cards[0].answer({ isAlways: true });
  expect(await world.check('aliyun ecs StopInstance --InstanceId i-2')).toEqual(waiting);
});

test('the card and the typed prompt say what a grant covers', async () => {
  const world = openGate();
  await world.check(STOP, { isTyped: true, holdMs: 30_000 });
  const covers =
    /"Always allow" covers `aliyun ecs StopInstance`, Profile `default`, Region `cn-hangzhou`, on any target/;
  expect([world.cards[0].card.description, world.told[0]]).toEqual([
    expect.stringMatching(covers),
    expect.stringMatching(covers),
  ]);
});

test.each([
  ['aliyun ecs stop-instance --instance-id i-2', {}, undefined],
  [`${STOP} --ForceStop true`, {}, waiting],
  ['timeout 5 aliyun ecs DeleteInstance', {}, waiting],
  [`${STOP} --profile prod`, {}, waiting],
  [`${STOP} --region cn-beijing`, {}, waiting],
  [STOP, { sessionKey: 'chat-2' }, waiting],
  [STOP, { requester: 'chat:bo' }, waiting],
  [STOP, { requester: undefined }, waiting],
])(
  'a grant covers one operation and scope, for one requester in one chat: %s %j',
  async (command, options, expected) => {
    const world = openGate();
    await world.check(`timeout 5 ${STOP}`, { requester: 'chat:ann' });
    world.cards[0].answer({ isAlways: true });
    expect(await world.check(command, { requester: 'chat:ann', ...options })).toEqual(expected);
  },
);

test("an outsider's answer grants nothing", async () => {
  const world = openGate();
  await world.check(STOP);
  expect(world.cards[0].answer({ isAlways: true, mayApprove: false })).toContain('does not count');
  expect(await world.check('aliyun ecs StopInstance --InstanceId i-2')).toEqual(waiting);
});
