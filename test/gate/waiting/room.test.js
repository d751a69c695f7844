import { describe, expect, onTestFinished, test } from 'vitest';
import { startCerone } from '../../helpers/cerone.js';
import { startSimplaix } from '../../helpers/simplaix.js';
import { until } from '../../helpers/until.js';
import { DELETE, fullLog, openGate, READ, STOP, waiting } from '../helpers.js';

async function approveParked(world, command, options, answer) {
  expect(await world.check(command, options)).toEqual(waiting);
  const wakes = world.woken.length;
  world.cards.at(-1).answer(answer);
  await until(() => world.woken.length > wakes);
}

describe('an approval', () => {
  test('admits one run, and the next asks again', async () => {
    const world = openGate();
    await approveParked(world, DELETE);
    expect(await Promise.all([world.check(DELETE), world.check(DELETE)])).toEqual([undefined, waiting]);
    expect(world.cards).toHaveLength(2);
  });

  test.each([
    ['chat session', { sessionKey: 'chat-2' }],
    ['requester', { requester: 'chat:bo' }],
    ['agent', { agentId: 'other' }],
    ['directory', { parameters: { workdir: 'elsewhere' } }],
    ['variable', { parameters: { env: { MODE: 'hard' } } }],
    ['machine', { parameters: { host: 'node' } }],
    ['privilege', { parameters: { elevated: true } }],
  ])('does not cover the same command with another %s', async (_, difference) => {
    const world = openGate();
    await approveParked(world, DELETE);
    expect(await world.check(DELETE, difference)).toEqual(waiting);
  });

  test('covers the call with another title, or its variables in another order', async () => {
    const world = openGate();
    await approveParked(world, DELETE, { parameters: { title: 'Tidy up', env: { A: '1', B: '2' } } });
    expect(await world.check(DELETE, { parameters: { env: { B: '2', A: '1' } } })).toBeUndefined();
  });

  test('is void if its script changes while the call is parked', async () => {
    const world = openGate();
    world.write('job.sh', DELETE);
    await approveParked(world, 'bash job.sh');
    world.write('job.sh', `${DELETE}\nrm -r data`);
    expect(await world.check('bash job.sh')).toEqual(waiting);
    expect(world.told[0]).toContain('changed after the person was asked');
  });

  test('is void if the current profile changes while the call is held', async () => {
    const world = openGate();
    const checking = world.check(DELETE, { holdMs: 30_000 });
    const { answer } = await until(() => world.cards[0]);
    world.write('.aliyun/config.json', { current: 'prod', profiles: [{ name: 'prod', mode: 'EcsRamRole' }] });
    answer();
    expect(await checking).toContain('changed after the person was asked');
  });

  test.each([
    ['skipped', undefined],
    ['failed', waiting],
  ])('comes back only if the host skipped the run, not when it %s', async (status, again) => {
    const world = openGate();
    await approveParked(world, DELETE);
    await world.check(DELETE, { toolCallId: 'call-1' });
    world.finish('call-1', { status });
    expect(await world.check(DELETE)).toEqual(again);
  });

  test('ends with its chat session', async () => {
    const world = openGate();
    await approveParked(world, DELETE);
    world.room.endSession('chat-1');
    expect(await world.check(DELETE)).toEqual(waiting);
  });
});

test('identical calls at the same moment open one request', async () => {
  const world = openGate();
  expect(await Promise.all([world.check(DELETE), world.check(DELETE), world.check(DELETE)])).toEqual([
    waiting,
    waiting,
    waiting,
  ]);
  expect(world.cards).toHaveLength(1);
});

test('where nobody can answer, a change is blocked at once and a read passes', async () => {
  const world = openGate();
  expect(await world.check(DELETE, { isAttended: false, holdMs: 60_000 })).toMatch(/nobody can answer.*Do not retry/);
  expect(await world.check(READ, { isAttended: false })).toBeUndefined();
  expect(world.cards).toEqual([]);
});

test("a block carries the rule's reason and the agent's policy", async () => {
  const world = openGate({ rules: [{ match: 'aliyun ecs Delete*', decision: 'deny', reason: 'Use a change ticket' }] });
  expect(await world.check(DELETE)).toMatch(
    /denied\. Use a change ticket\..*Runs freely: reads.*literally.*Never work round/s,
  );
});

describe('a rejection', () => {
  test.each([
    ['holds until the person writes', 0, expect.stringContaining('has not written since'), 1],
    ['is forgotten once they have', Infinity, waiting, 2],
  ])('%s', async (_, writtenAt, expected, cards) => {
    const world = openGate();
    await world.check(DELETE);
    world.cards[0].answer({ isYes: false });
    expect([await world.check(`${DELETE} # again`, { writtenAt }), world.cards.length]).toEqual([expected, cards]);
  });
});

test('in a chat where answers are typed, a call is parked as soon as its prompt is out', async () => {
  const world = openGate();
  expect(await world.check(DELETE, { isTyped: true, holdMs: 3_600_000 })).toEqual(waiting);
  const [{ code }] = world.room.listWaiting();
  expect(world.told).toEqual([expect.stringMatching(new RegExp(`/hitl approve ${code}.*/hitl deny ${code}`, 's'))]);
});

describe('records', () => {
  test('of a change are on disk before it runs, and those of a read need not be', async () => {
    const world = openGate();
    await world.check(READ, { toolCallId: 'read' });
    world.finish('read', { status: 'completed', exitCode: 0 });
    await approveParked(world, DELETE, {}, { person: 'operator' });
    await world.check(DELETE);
    expect(world.records).toMatchObject([
      { kind: 'verdict', toolCallId: 'read', durable: false },
      { kind: 'result', toolCallId: 'read', exitCode: 0 },
      { kind: 'verdict', verdict: { decision: 'ask' }, durable: true },
      { kind: 'approval', outcome: 'approved', approvers: [{ via: 'host', person: 'operator' }], durable: true },
      { kind: 'verdict', verdict: { decision: 'allow' }, ticketId: world.records[2].ticketId, durable: true },
    ]);
  });

  test.each([
    ['cloud', 0],
    ['all', 1],
  ])('cover other commands only when the scope is all, and it is %s', async (scope, count) => {
    const world = openGate({ audit: { scope } });
    await world.check('ls');
    expect(world.records).toHaveLength(count);
  });

  test('that cannot be written stop a change, even an allowed one, but not a read', async () => {
    const world = openGate({ effects: { write: 'allow' } }, { log: fullLog });
    expect(await world.check(STOP)).toContain('The audit record could not be written: the disk is full');
    expect(await world.check(DELETE)).toContain('the disk is full');
    expect([await world.check(READ), world.cards]).toEqual([undefined, []]);
  });
});

describe('with Simplaix and Cerone', () => {
  async function setUpAdvisers(options) {
    const [simplaix, cerone] = await Promise.all([startSimplaix(), startCerone()]);
    onTestFinished(simplaix.close);
    onTestFinished(cerone.close);
    return {
      simplaix,
      cerone,
      ...openGate({ simplaix: { ...simplaix.settings, ...options }, cerone: cerone.settings }),
    };
  }

  test('their allow does not spare a delete its approval', async () => {
    const world = await setUpAdvisers();
    expect([await world.check(READ), await world.check(DELETE)]).toEqual([undefined, waiting]);
    expect(world.records[0].advice.map(({ adviser, answer }) => `${adviser} ${answer}`).toSorted()).toEqual([
      'cerone allow',
      'simplaix allow',
    ]);
  });

  test('a deny from one ends the wait for the other', async () => {
    const world = await setUpAdvisers();
    world.simplaix.evaluate = world.simplaix.hold;
    world.cerone.validate = () =>
      until(() => world.simplaix.held[0]).then(() => ({ result: 'rejected', violations: ['Out of scope'] }));
    expect(await world.check(READ)).toContain('Out of scope');
    expect(await until(() => world.simplaix.held[0].isClosed)).toBe(true);
  });

  test('a phone and the person in the host must both agree', async () => {
    const world = await setUpAdvisers();
    world.simplaix.evaluate = world.simplaix.hold;
    await world.check(DELETE);
    world.cards[0].answer();
    expect(await world.check(DELETE)).toEqual(waiting);

    world.simplaix.held[0].answer({ decision: 'confirmed', confirmedBy: 'u1' });
    await until(() => world.woken[0]);
    expect(await world.check(DELETE, { toolCallId: 'repeat' })).toBeUndefined();
    world.finish('repeat', { status: 'completed' });
    expect(await until(() => world.simplaix.bodies('/tool-gate/audit')[0])).toMatchObject({ auditId: 'audit-1' });
    expect(world.records.find(({ kind }) => kind === 'approval').approvers).toEqual([
      { via: 'host' },
      { via: 'simplaix', person: 'u1' },
    ]);
  });

  test.each([READ, 'rm -r data'])(
    'a wait that fails approves nothing, and a person is asked about %s',
    async (command) => {
      const world = await setUpAdvisers({ tools: 'all', timeoutSeconds: 2 });
      world.simplaix.evaluate = world.simplaix.hold;
      await world.check(command);
      const { card } = await until(() => world.cards[0]);
      expect(card.description).toContain('Simplaix could not be consulted');
      expect([await world.check(command), world.records.filter(({ kind }) => kind === 'approval')]).toEqual([
        waiting,
        [],
      ]);
    },
  );

  test("Simplaix is told the sender's id in a group chat", async () => {
    const world = await setUpAdvisers();
    await world.check(READ, { sessionKey: 'agent:main:feishu:group:oc_1', requester: 'feishu:ou_1' });
    expect(world.simplaix.requests[0].headers['x-end-user-id']).toBe('ou_1');
  });

  test('they get no secret, by flag or by variable', async () => {
    const world = await setUpAdvisers();
    await world.check('aliyun ecs RunInstances --Password Tr0ub4dor-3 --UserData "$X"', {
      parameters: { title: 'with Tr0ub4dor-3', env: { X: 'c0rrect-horse' } },
    });
    const sent = JSON.stringify([world.simplaix.requests, world.cerone.requests]);
    expect(sent).toContain('RunInstances');
    expect(sent + world.output()).not.toMatch(/Tr0ub4dor|c0rrect/);
  });
});
