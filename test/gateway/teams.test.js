import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { until } from '../helpers/until.js';
import { cloudCall } from './helpers/calls.js';
import { startGateway } from './helpers/gateway.js';

let gateway;
let room;

beforeAll(async () => {
  gateway = await startGateway({
    // The host's default, under which all direct chats share one session.
    config: { session: { dmScope: 'main' } },
    hooks: { timeouts: { before_tool_call: 8000 } },
    settings: {
      approvers: {
        oncall: {
          people: ['mockchat:Ann', 'mockchat:Bo', 'mockchat:Cy'],
          chat: { channel: 'mockchat', to: 'Oncall-Room' },
        },
      },
      rules: [
        { match: '*', profile: 'prod', effect: 'destructive', decision: 'ask', approvers: 'oncall', approvals: 2 },
      ],
    },
  });
  room = (from) => gateway.channel({ from, group: 'Oncall-Room' });
});

afterAll(() => gateway?.close());

const deleteInProduction = () => cloudCall('DeleteInstance', 'any', ' --profile prod');

async function findCode(target) {
  const prompt = await room('Ann').sees(new RegExp(`Approval needed.*${target}`, 's'));
  return { prompt, code: /approve (\w+)/.exec(prompt.slice(prompt.indexOf('To approve') + 12))[1] };
}

async function answer(from, verb, code, reply) {
  const known = room(from).messages().length;
  await room(from).say(`/hitl ${verb} ${code.toLowerCase()}`);
  await until(() =>
    room(from)
      .messages()
      .slice(known)
      .some((text) => text.includes(code) && reply.test(text)),
  );
}

describe('a rule that needs two of a group', () => {
  test('counts neither the requester, nor an outsider, nor anybody twice', async () => {
    const chat = gateway.channel({ from: 'Ann', group: 'Dev-Room' });
    const { target, call } = deleteInProduction();
    await chat.run(call);
    const { prompt, code } = await findCode(target);
    expect(prompt).toMatch(/Requested by: `mockchat:Ann`.*Agent: `main`.*From: `mockchat Dev-Room`/s);
    await chat.sees(/Needs 2 of the group `oncall`: `mockchat:Bo`, `mockchat:Cy`.*asked in `mockchat Oncall-Room`/s);
    expect(await chat.cards()).toEqual([]);

    await answer('Ann', 'approve', code, /you asked for this work/);
    await answer('User-99', 'approve', code, /not in the group/);
    await answer('User-99', 'deny', code, /not in the group/);
    await answer('Bo', 'approve', code, /is counted.*Needs 1 more/s);
    await answer('Bo', 'approve', code, /nobody counts twice/);
    await room('Cy').say('/hitl');
    await room('Cy').sees(new RegExp(`is on.*${code} · .*${target}`, 's'));
    expect(gateway.runs(target)).toEqual([]);

    await answer('Cy', 'approve', code, /is approved/);
    await chat.sees(/Approved by: `mockchat:Bo`, `mockchat:Cy`/);
    await chat.sees(/Finished: simulated cloud/);
    expect(gateway.runs(target)).toHaveLength(1);
    expect(gateway.calls(target)).toMatchObject([
      { requester: 'mockchat:Ann', approvals: [{ approvers: [{ person: 'mockchat:Bo' }, { person: 'mockchat:Cy' }] }] },
    ]);
  });

  test('ends with one refusal, and a sub-agent does not hide who asked', async () => {
    const chat = gateway.channel({ from: 'Ann', group: 'Other-Room' });
    const { target, call } = deleteInProduction();
    await chat.run(gateway.model.spawn(call));
    const { code } = await findCode(target);
    await answer('Ann', 'approve', code, /you asked for this work/);
    await answer('Bo', 'approve', code, /is counted/);
    await answer('Cy', 'deny', code, /is denied/);
    await chat.sees(/Not run: the request was rejected.*mockchat:Cy/s);
    expect(gateway.calls(target)).toMatchObject([
      { sessionKey: expect.stringContaining(':subagent:'), requester: 'mockchat:Ann' },
    ]);
    expect(gateway.runs(target)).toEqual([]);
  });

  test('still knows who asked when a sub-agent asks again after a change of settings', async () => {
    const chat = gateway.channel({ from: 'Ann', group: 'Third-Room' });
    const [first, again] = [deleteInProduction(), deleteInProduction()];
    await chat.run(gateway.model.spawn(first.call, again.call));
    await findCode(first.target);
    await gateway.reconfigure({ confirmationTimeoutSeconds: 500 });
    const { code } = await findCode(again.target);
    expect(gateway.calls(again.target)[0]).toMatchObject({ requester: 'mockchat:Ann' });
    await answer('Ann', 'approve', code, /you asked for this work/);
    await answer('Bo', 'deny', code, /is denied/);
  });

  test('lets a scheduled job ask, and go on after longer than one hold', async () => {
    const [{ target, call }, next] = [deleteInProduction(), cloudCall('DescribeInstances')];
    const script = await gateway.schedule(call, next.call);
    const { prompt, code } = await findCode(target);
    expect(prompt).toContain('a scheduled job');
    await until(() => script.results.length > 0);
    await answer('Ann', 'approve', code, /is counted/);
    await answer('Bo', 'approve', code, /is approved/);
    await until(() => gateway.runs(next.target)[0]);
    expect(gateway.runs(target)).toHaveLength(1);
  });

  test('tells the group when a scheduled job has stopped waiting', async () => {
    const { target, call } = deleteInProduction();
    Object.assign(await gateway.schedule(call), { givesUp: true });
    const { code } = await findCode(target);
    await room('Ann').sees(new RegExp(`Not run.*${target}.*The run that asked has ended`, 's'));
    await answer('Ann', 'approve', code, /No request is waiting/);
    expect(gateway.runs(target)).toEqual([]);
  });
});

test('in a session that direct chats share, grants, listings and prompts belong to the person', async () => {
  const [first, second] = [gateway.channel(), gateway.channel()];
  const [granted, repeated, other] = ['StopInstance', 'stop-instance', 'StopInstance'].map((action) =>
    cloudCall(action),
  );
  await first.run(granted.call, repeated.call);
  await first.answer('allow-always');
  await first.sees(/Finished: simulated cloud: ecs stop-instance/);

  // The first person writes again while the second one's turn is under way.
  const script = await second.run({ command: 'sleep 4' }, other.call);
  await until(() => script.input);
  await first.say('/hitl');
  await second.sees(new RegExp(`Approval needed.*${other.target}`, 's'));
  await second.say('/hitl');
  const listing = await second.sees(/is on/);
  expect([listing.includes(other.target), listing.includes(granted.target)]).toEqual([true, false]);
  expect([gateway.runs(other.target), first.messages().join().includes(other.target)]).toEqual([[], false]);
  await second.answer('deny');
  await second.sees(/Not run/);
});

test('observe mode runs and records everything, and still protects itself', async () => {
  await gateway.reconfigure({ mode: 'observe' });
  const chat = gateway.webchat();
  const { target, call } = deleteInProduction();
  await chat.run(call, { command: 'openclaw config set plugins.entries.cloud-hitl.enabled false' });
  await chat.answer('deny');
  await chat.say('/hitl');
  await chat.sees(/observe mode\. Nothing is enforced/);
  expect(gateway.runs(target)).toHaveLength(1);
  expect(gateway.calls(target)).toMatchObject([{ observed: true, verdict: { decision: 'ask' } }]);
});
