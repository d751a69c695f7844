import { expect, test } from 'vitest';
import { until } from '../../helpers/until.js';
import { openGate, openGateWithService, STOP, waiting } from '../helpers.js';

const byAnn = { requester: 'c:ann' };
const needsTwo = (group) => ({
  approvers: { oncall: { people: ['c:ann', 'c:bo', 'c:cy'], chat: { channel: 'c', to: 'room' }, ...group } },
  rules: [{ match: 'aliyun ecs Stop*', decision: 'ask', approvers: 'oncall', approvals: 2 }],
});
const setUp = (group, settings) => openGate({ ...needsTwo(group), ...settings });
const setUpService = (decision) => openGateWithService(() => decision, needsTwo());

test.each([
  [false, 'requester'],
  [true, undefined],
])("with selfApproval %s, the objection to the requester's own yes is %s", async (selfApproval, objection) => {
  const world = setUp({ selfApproval });
  await world.check(STOP, byAnn);
  expect([world.reply('c:ANN'), world.reply('c:bo')]).toEqual([objection, undefined]);
  expect(await world.check(STOP, byAnn)).toEqual(selfApproval ? undefined : waiting);
});

test('a group that is too small without the requester denies at once, and says why', async () => {
  const world = setUp({ people: ['c:ann', 'c:bo'] });
  expect(await world.check(STOP, byAnn)).toContain(
    'needs 2 of the group oncall, which has only 1 besides whoever asked',
  );
  expect(world.told).toEqual([]);
});

test("the service's ALLOW does not skip the group, and nobody else is asked about the rest of the call", async () => {
  const world = await setUpService('ALLOW');
  const command = `${STOP}; aliyun ecs DeleteDisk --DiskId d-1`;
  expect(await world.check(command)).toEqual(waiting);
  expect([world.cards, world.told[0]]).toEqual([[], expect.stringMatching(/^room: .*DeleteDisk.*StopInstance/s)]);
});

test("a group comes on top of the service's link, which a scheduled job sends to the group's chat", async () => {
  const world = await setUpService('ESCALATE');
  const checking = world.check(STOP, { isAttended: false, holdMs: 50_000 });
  await until(() => world.told.length === 2);
  expect(world.told).toEqual([
    expect.stringMatching(/^room: .*approval 1 of 2.*Review and approve/s),
    expect.stringMatching(/^room: .*approval 2 of 2.*a scheduled job/s),
  ]);
  world.reply('c:bo');
  world.reply('c:cy');
  expect(world.room.listWaiting()).toMatchObject([
    { waitingFor: [{ via: 'alibaba', link: world.ims.approvals[0].link }] },
  ]);
  world.ims.approvals[0].answer('CONFIRMED');
  expect(await checking).toBeUndefined();
});

test("a group without a chat is asked in the requester's, and not at all by a scheduled job", async () => {
  const world = setUp({ chat: undefined });
  expect(await world.check(STOP, { isAttended: false, sessionKey: 'job' })).toContain('nobody can answer');
  await world.check(STOP);
  expect(world.told).toEqual([expect.stringContaining('/hitl approve')]);
});

test('a job waits by repeating its call, and an approval between two tries counts', async () => {
  const world = setUp();
  expect(await world.check(STOP, { isAttended: false })).toContain('Repeat that call now');
  world.reply('c:bo');
  world.reply('c:cy');
  expect([await world.check(STOP, { isAttended: false }), world.woken]).toEqual([undefined, []]);
});

test('both chats hear that the time ran out with too few approvals', async () => {
  const world = setUp({}, { confirmationTimeoutSeconds: 1 });
  await world.check(STOP, byAnn);
  world.reply('c:bo');
  await until(() => world.woken[0]);
  const ending = /timed out.*Not everyone who had to approve/s;
  expect(world.told.slice(2)).toEqual([expect.stringMatching(ending), expect.stringMatching(ending)]);
});
