import { describe, expect, test } from 'vitest';
import { createAdvisers } from '../../src/advisers/list.ts';
import { createMemory } from '../../src/advisers/memory.ts';
import { toQuestion } from '../../src/gate/question.ts';
import { verbatim } from '../../src/model/reason.ts';
import { DELETE, fullLog, openGate, openGateWithService, READ } from './helpers.js';

const SWITCH_OFF = 'openclaw config set plugins.entries.cloud-hitl.enabled false';

/** Takes calls through the gate as a host with a prompt of its own does, with no waiting room. */
function withOwnPrompt(world) {
  const { gate, toCall } = world;
  return { ...world, check: async (command) => gate.conclude(await gate.consult(gate.judge(toCall(command)))) };
}

const setUp = (settings, options) => withOwnPrompt(openGate(settings, options));
const setUpService = async (decide, settings) => withOwnPrompt(await openGateWithService(decide, settings));

test('a host that prompts by itself is told to allow, ask or deny, in plain data', async () => {
  const { check, records } = setUp({ rules: [{ match: 'aliyun rds Delete*', decision: 'deny' }] });
  const replies = [
    await check('ls'),
    await check(READ),
    await check(DELETE),
    await check('aliyun rds DeleteDBInstance'),
  ];
  expect(JSON.parse(JSON.stringify(replies))).toMatchObject([
    { decision: 'allow' },
    { decision: 'allow', verdict: { decision: 'allow' } },
    { decision: 'ask', verdict: { operations: [{ action: 'DeleteInstance' }] } },
    { decision: 'deny', message: expect.stringMatching(/denied.*Do not retry.*Runs freely/s) },
  ]);
  expect(records.map(({ verdict, durable }) => [verdict.decision, durable])).toEqual([
    ['allow', false],
    ['ask', true],
    ['deny', false],
  ]);
});

test("the host's prompt cannot stand in for a link", async () => {
  const { check } = await setUpService(() => 'ESCALATE');
  expect(await check(DELETE)).toMatchObject({
    decision: 'deny',
    message: expect.stringContaining('own prompt cannot'),
  });
});

test('a call that only has to be split is not told never to try again', async () => {
  const { message } = await setUp().check('tar xf a.tgz && bash a/run.sh');
  expect(message).toContain('not run');
  expect(message).not.toContain('Do not retry');
});

test('a link is followed, and an ALLOW reused, by later processes that share only their memory', async () => {
  const { ims, gate, home, toCall } = await setUpService(({ CliCommand }) =>
    CliCommand === READ ? 'ALLOW' : 'ESCALATE',
  );
  const kept = createMemory();
  const written = [];
  const set = (key, value, ms) => written.push([key, value]) && kept.set(key, JSON.parse(JSON.stringify(value)), ms);
  const start = () => createAdvisers(gate.settings, { env: {}, home, memory: { get: kept.get, set } })[0];
  const ask = (command) => toQuestion(gate.judge(toCall(command)));
  await start().consult(ask(READ));
  await start().consult(ask(READ));
  expect(ims.checks).toHaveLength(1);

  const handle = JSON.parse(JSON.stringify((await start().consult(ask(DELETE)))[0].handle));
  expect(await start().poll(handle, ask(DELETE))).toBeUndefined();
  ims.approvals[0].answer('CONFIRMED');
  expect(await start().poll(handle, ask(`${DELETE} --profile prod`))).toMatchObject({ answer: 'deny' });
  expect(await start().poll(handle, ask(DELETE))).toEqual({ answer: 'allow' });
  expect(await start().poll(handle, ask(DELETE))).toMatchObject({ answer: 'deny', outcome: 'bad-token' });
  expect(JSON.stringify([handle, written])).not.toContain('secret');
});

test("a provider's note of one call's output is kept, redacted, for a later call", () => {
  const { gate } = setUp();
  gate.takeNotes(
    [{ note: (output) => ({ key: 'plan', details: [verbatim(output)] }) }, {}],
    '2 to destroy password=hunter22',
  );
  expect(gate.classifyOptions.findNote('plan').details).toEqual([verbatim('2 to destroy password=REDACTED')]);
});

describe('observe mode', () => {
  const settings = { mode: 'observe', rules: [{ match: 'aliyun rds Delete*', decision: 'deny' }] };

  test('lets everything run, records what would have happened, and asks no adviser', async () => {
    const { ims, check, records } = await setUpService(() => 'ESCALATE', settings);
    const replies = [await check(DELETE), await check('aliyun rds DeleteDBInstance')];
    expect([replies.map(({ decision }) => decision), ims.checks]).toEqual([['allow', 'allow'], []]);
    expect(records).toMatchObject([
      { observed: true, verdict: { decision: 'ask' } },
      { observed: true, verdict: { decision: 'deny' } },
    ]);
  });

  test('goes on when the store cannot be written', async () => {
    const { check, warnings } = setUp(settings, { log: fullLog });
    expect([(await check(DELETE)).decision, warnings.length]).toEqual(['allow', 1]);
  });

  test.each([
    [SWITCH_OFF, 'ask'],
    [`aliyun rds DeleteDBInstance; ${SWITCH_OFF}`, 'ask'],
    ['openclaw approvals resolve 1 allow-once', 'deny'],
  ])('still protects the gate from %s', async (command, decision) => {
    const { check, records } = setUp(settings);
    expect([(await check(command)).decision, records[0].observed]).toEqual([decision, undefined]);
  });
});
