import { readdirSync, readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { ALIYUN_CONFIG, KEYS, startIms } from '../helpers/ims.js';
import { startSimplaix } from '../helpers/simplaix.js';
import { createMachine, deletion } from './helpers.js';

const needsGroup = {
  approvers: { oncall: { people: ['chat:a'] } },
  rules: [{ match: '*', decision: 'ask', approvers: 'oncall' }],
};

function travel(seconds) {
  vi.setSystemTime(Date.now() + 1000 * seconds);
  onTestFinished(() => vi.useRealTimers());
}

async function withService(decide, settings) {
  const ims = await startIms(decide);
  onTestFinished(ims.close);
  const files = { '.aliyun/config.json': ALIYUN_CONFIG };
  return { ims, ...createMachine({ files, settings: { hitl: { endpoint: ims.url }, ...settings } }) };
}

test('the person sees every operation, and the repeat then runs once', async () => {
  const { call, approve, rows } = createMachine();
  const command = `${deletion}; aliyun rds DeleteDBInstance --DBInstanceId rm-2`;
  const { code } = await call('codex', command);
  expect(await call('codex', command)).toMatchObject({ decision: 'deny', code });
  expect(await approve(code.toLowerCase())).toMatchObject({
    exitCode: 0,
    stdout: expect.stringMatching(/target +i-1.*target +rm-2/s),
  });
  expect(await call('codex', '', { tool_input: { command, description: 'Again' } })).toMatchObject({ decision: 'run' });
  expect((await call('codex', command)).code).toMatch(/^\w{4}$/);
  expect((await rows())[0].approvals).toMatchObject([{ outcome: 'approved', approvers: [{ via: 'terminal' }] }]);
});

test('nothing is approved without a terminal, or without a yes', async () => {
  const { call, run, approve } = createMachine();
  const { code } = await call('gemini', deletion);
  expect(await run(['approve', code], { input: 'y\n' })).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining('terminal'),
  });
  expect([
    (await approve(code, '\n')).exitCode,
    (await approve(code, '')).exitCode,
    (await approve('0000')).exitCode,
  ]).toEqual([1, 1, 1]);
  expect(await call('gemini', deletion)).toMatchObject({ decision: 'deny', code });
});

test('an approval is for that command, folder, session and host alone', async () => {
  const { call, approve, home } = createMachine();
  await approve((await call('codex', deletion)).code);
  const others = [
    await call('codex', `${deletion}0`),
    await call('codex', deletion, { cwd: home }),
    await call('codex', deletion, { session_id: 'two' }),
    await call('claude', deletion),
  ];
  expect(others.map(({ decision }) => decision)).toEqual(['deny', 'deny', 'deny', 'deny']);
  expect(await call('codex', deletion)).toMatchObject({ decision: 'run' });
});

test.each([
  ['its script changes', ({ write }) => write('work/job.sh', `${deletion}0`), 'i-10'],
  ['the settings deny it', ({ configure }) => configure({ effects: { destructive: 'deny' } }), 'denied'],
  ['a rule names a group', ({ configure }) => configure(needsGroup), 'cannot give alone'],
])('an approval is void once %s', async (_, change, text) => {
  const machine = createMachine({ files: { 'work/job.sh': deletion } });
  const call = () => machine.call('codex', 'sh job.sh');
  expect(await machine.approve((await call()).code)).toMatchObject({ exitCode: 0 });
  change(machine);
  expect(await call()).toMatchObject({ decision: 'deny', message: expect.stringContaining(text) });
});

test('a waiting call runs once a rule allows it', async () => {
  const { call, configure } = createMachine();
  await call('codex', deletion);
  configure({ effects: { destructive: 'allow' } });
  expect(await call('codex', deletion)).toMatchObject({ decision: 'run' });
});

test("a group's approval is not left to the host's prompt either", async () => {
  const { call, pending } = createMachine({ settings: needsGroup });
  expect(await call('claude', deletion, { permission_mode: 'default' })).toMatchObject({
    decision: 'deny',
    message: expect.stringContaining('oncall'),
  });
  expect(await pending()).toEqual([]);
});

test('a request expires, and so does an approval that is not used', async () => {
  const { call, approve, rows } = createMachine({ settings: { confirmationTimeoutSeconds: 60 } });
  const first = await call('codex', deletion);
  travel(61);
  expect(await approve(first.code)).toMatchObject({ exitCode: 1 });
  await approve((await call('codex', deletion)).code);
  travel(61);
  expect(await call('codex', deletion)).toMatchObject({ decision: 'deny' });
  expect((await rows()).map(({ approvals }) => approvals.map(({ outcome }) => outcome))).toEqual([
    ['expired'],
    ['approved', 'expired'],
    [],
  ]);
});

test('a denial, also of what was approved, reaches the agent', async () => {
  const { call, run, approve, pending } = createMachine();
  const { code } = await call('codex', deletion);
  await approve(code);
  expect(await run(['deny', code])).toMatchObject({ exitCode: 0 });
  expect([await pending(), (await approve(code)).exitCode]).toEqual([[], 1]);
  expect((await call('codex', deletion)).message).toContain('rejected');
});

test("a yes in the host's own prompt uses up the code that came with it", async () => {
  const { call, approve, rows } = createMachine();
  const { code } = await call('qwen', deletion, { tool_use_id: 'a' });
  await call('qwen', deletion, { tool_use_id: 'a', hook_event_name: 'PostToolUse', tool_response: {} });
  expect(await approve(code)).toMatchObject({ exitCode: 1 });
  expect(await rows()).toMatchObject([{ approvals: [{ outcome: 'approved', approvers: [{ via: 'qwen' }] }] }]);
});

test('of hooks that run at once, one opens the request and one uses the approval', async () => {
  const { call, approve, pending } = createMachine();
  const together = () => Promise.all(Array.from({ length: 6 }, () => call('codex', deletion)));
  await together();
  const [request, ...rest] = await pending();
  await approve(request.code);
  expect([rest, (await together()).filter(({ decision }) => decision === 'run').length]).toEqual([[], 1]);
});

test("the service's ALLOW is kept between hooks", async () => {
  const { ims, call } = await withService(() => 'ALLOW');
  const command = 'aliyun ecs StartInstance --InstanceId i-1';
  expect([(await call('codex', command)).decision, (await call('codex', command)).decision]).toEqual(['run', 'run']);
  expect(ims.checks).toHaveLength(1);
});

test('on ESCALATE the call is denied with the link, and its repeat runs once the token is valid', async () => {
  const { ims, call, approve, pending, at } = await withService(() => 'ESCALATE');
  const repeat = () => call('claude', `${deletion} --Password hunter2`, { permission_mode: 'default' });
  expect(await repeat()).toMatchObject({ decision: 'deny', message: expect.stringContaining('/confirm?id=') });
  expect(await approve((await pending())[0].code)).toMatchObject({ exitCode: 1 });
  expect((await repeat()).message).toContain(ims.approvals[0].link);
  const kept = readdirSync(at('.cloud-hitl/hook'), { recursive: true }).map((name) =>
    path.join(at('.cloud-hitl/hook'), name),
  );
  expect(
    kept
      .filter((file) => statSync(file).isFile())
      .map((file) => readFileSync(file, 'utf8'))
      .join(),
  ).toMatch(new RegExp(`^(?!.*(?:hunter2|${KEYS.LTAIdefault})).*DeleteInstance`));

  ims.approvals[0].answer('CONFIRMED');
  expect([(await repeat()).decision, (await repeat()).decision, ims.approvals.length]).toEqual(['run', 'deny', 2]);
});

test.each([
  [['REJECTED'], 'rejected'],
  [['CONFIRMED', 'forged'], 'not valid'],
])('a link that is answered with %j stops the repeat', async (answer, text) => {
  const { ims, call } = await withService(() => 'ESCALATE');
  await call('codex', deletion);
  ims.approvals[0].answer(...answer);
  expect(await call('codex', deletion)).toMatchObject({ decision: 'deny', message: expect.stringContaining(text) });
});

test('a call that needs both a link and the person runs only with both', async () => {
  const { ims, call, approve } = await withService(() => 'ESCALATE');
  const command = `${deletion}; echo > ~/.codex/hooks.json`;
  const { code } = await call('codex', command);
  ims.approvals[0].answer('CONFIRMED');
  expect(await call('codex', command)).toMatchObject({ decision: 'deny', code });
  await approve(code);
  expect(await call('codex', command)).toMatchObject({ decision: 'run' });
});

test.each([
  ['confirmed', 'run'],
  ['rejected', 'deny'],
])('an adviser that asks on a phone is awaited, and when that is %s the hook says %s', async (decision, expected) => {
  const simplaix = await startSimplaix();
  onTestFinished(simplaix.close);
  simplaix.evaluate = simplaix.hold;
  const settings = { simplaix: { gatewayUrl: simplaix.url, providerId: 'a', token: simplaix.token } };
  const reply = createMachine({ settings }).call('codex', 'aliyun ecs DescribeRegions');
  await vi.waitUntil(() => simplaix.held[0], 20_000);
  simplaix.held[0].answer({ decision, risk: 'high' });
  expect(await reply).toMatchObject({ decision: expected });
});

test('pending --json spells out characters that would mislead a terminal', async () => {
  const { call, run } = createMachine();
  await call('codex', `${deletion}\u202E`);
  const { stdout } = await run(['pending', '--json']);
  expect(stdout).not.toContain('\u202E');
  expect(JSON.parse(stdout)[0].verdict.command).toBe(`${deletion}\u202E`);
});
