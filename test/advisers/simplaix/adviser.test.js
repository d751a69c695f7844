import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { createAdvisers } from '../../../src/advisers/list.ts';
import { createSimplaixClient } from '../../../src/advisers/simplaix/adviser.ts';
import { requestPairingLink } from '../../../src/advisers/simplaix/pairing.ts';
import { say } from '../../../src/model/reason.ts';
import { loadSettings } from '../../../src/settings/load.ts';
import { startSimplaix } from '../../helpers/simplaix.js';
import { createQuestion, replyWith, worded } from '../helpers.js';

let simplaix;
beforeEach(async () => {
  simplaix = await startSimplaix();
});
afterEach(() => simplaix.close());

const never = new AbortController().signal;
const resolveSettings = (changes) => loadSettings({ simplaix: { ...simplaix.settings, ...changes } }).simplaix;
const create = (changes, options) =>
  createSimplaixClient(resolveSettings(changes), { env: {}, graceMs: 30_000, ...options });
const consult = (changes, question = createQuestion(), options = {}) =>
  create(changes, options)
    .consult(question, never)
    .then((opinions) => opinions.map(worded));
const askedNames = () =>
  simplaix
    .bodies('/tool-gate/evaluate')
    .map(({ toolName }) => toolName)
    .toSorted();

describe('replies', () => {
  test.each([
    [{ decision: 'allow', risk: 'low' }, { answer: 'allow' }],
    [
      { decision: 'denied', risk: 'critical' },
      { answer: 'deny', reason: "Simplaix's policy denies exec (risk: critical): no reason was given" },
    ],
    [
      { decision: 'confirmed', confirmedBy: 'u1' },
      { answer: 'allow', person: 'u1', reason: 'A person confirmed it in Simplaix.' },
    ],
    [
      { decision: 'confirmed', confirmedBy: null, auditId: null },
      { answer: 'allow', reason: 'A person confirmed it in Simplaix.' },
    ],
    [
      { decision: 'rejected', reason: 'not today' },
      { answer: 'deny', outcome: 'rejected', reason: 'A person rejected it in Simplaix: not today' },
    ],
    [
      { decision: 'rejected', reason: null },
      { answer: 'deny', outcome: 'rejected', reason: 'A person rejected it in Simplaix: no reason was given' },
    ],
    [
      { decision: 'timeout', reason: 'Request timed out' },
      { answer: 'deny', outcome: 'expired', reason: 'Nobody answered in Simplaix in time.' },
    ],
  ])('understands %j', async (reply, advice) => {
    simplaix.evaluate = () => reply;
    expect(await consult()).toEqual([{ ...advice }]);
  });

  test.each([
    ['a missing field', replyWith(400, { error: 'toolName is required' }), 'HTTP 400: toolName is required'],
    ['a server error', replyWith(500, { error: 'Internal', message: 'Bad JSON' }), 'HTTP 500: Bad JSON'],
    ['an allow with an error status', replyWith(502, { decision: 'allow' }), 'HTTP 502'],
    ['a redirect', replyWith(307, ''), 'HTTP 307'],
    ['HTML', replyWith(200, '<html>'), 'the reply was not a JSON object'],
    ['a new decision', () => ({ decision: 'maybe' }), 'the decision was maybe'],
    ['no decision', () => ({}), 'the reply held no usable decision'],
    ['a reset', ({ response }) => void response.destroy(), 'the connection failed (ECONNRESET)'],
  ])('takes %s as a failure', async (_, evaluate, cause) => {
    simplaix.evaluate = evaluate;
    const failure = { answer: 'failed', reason: `Simplaix gave no usable answer: ${cause}.` };
    expect(await consult()).toEqual([{ ...failure, fallback: 'ask' }]);
    expect(await consult({ onFailure: 'deny' })).toEqual([{ ...failure, fallback: 'deny' }]);
  });

  test.each([
    ['a wrong token', () => ({ token: 'art_wrong-token' }), 'HTTP 401: INVALID_ART'],
    [
      'a token that a proxy dropped',
      () => void (simplaix.evaluate = replyWith(401, { code: 'MISSING_TOKEN' })),
      'HTTP 401: MISSING_TOKEN',
    ],
    ['a disabled agent', () => void (simplaix.isAgentDisabled = true), 'HTTP 403: AGENT_DISABLED'],
    ['no token', () => ({ token: undefined }), 'SIMPLAIX_AGENT_RUNTIME_TOKEN is not set'],
    [
      'an unresolved reference',
      () => ({ token: { source: 'exec', provider: 'vault', id: 'a' } }),
      'has not resolved its secret reference',
    ],
  ])('blocks on %s and gives the cause', async (_, arrange, cause) => {
    expect(await consult(arrange())).toEqual([{ answer: 'deny', reason: expect.stringContaining(cause) }]);
  });

  test('quotes a reason briefly, visibly and without the token', async () => {
    simplaix.evaluate = () => ({ decision: 'rejected', reason: `${simplaix.token}\n\u202E${'x'.repeat(5000)}` });
    const [{ reason }] = await consult();
    expect(reason).toMatch(/: \*\*\*\\n\\u202ex{295}…$/);
  });
});

async function hold(changes, signal = never) {
  simplaix.evaluate = simplaix.hold;
  const [advice] = await create(changes, { graceMs: 1 }).consult(createQuestion(), signal);
  await vi.waitUntil(() => simplaix.held.length === 1, 10_000);
  return advice;
}

describe('a held request', () => {
  test('becomes pending, and the same request brings the answer', async () => {
    const advice = await hold();
    expect(advice).toMatchObject({ answer: 'pending', timeoutSeconds: 310 });
    simplaix.held[0].answer({ decision: 'confirmed', confirmedBy: 'u1' });
    expect(await advice.wait(never)).toMatchObject({ answer: 'allow', person: 'u1' });
    expect(simplaix.requests).toHaveLength(1);
  });

  test.each(['consult', 'wait', 'wait, beforehand'])('is hung up when the signal of %s aborts', async (stage) => {
    const controller = new AbortController();
    const advice = await hold({}, stage === 'consult' ? controller.signal : never);
    const answer = advice.wait({ consult: never, wait: controller.signal }[stage] ?? AbortSignal.abort());
    controller.abort();
    expect(await answer).toMatchObject({ answer: 'deny', outcome: 'cancelled' });
    await vi.waitUntil(() => simplaix.held[0].isClosed, 10_000);
  });

  test('fails after timeoutSeconds', async () => {
    const advice = await hold({ timeoutSeconds: 1 });
    expect(worded(await advice.wait(never))).toMatchObject({
      answer: 'failed',
      reason: expect.stringContaining('within 1 s'),
    });
  });
});

describe('requests', () => {
  test('ask about exec for a cloud command from any tool, and name the person in a direct chat', async () => {
    await consult(
      {},
      createQuestion(undefined, { toolName: 'process', sessionKey: 'agent:main:feishu:direct:ou_1:thread:2' }),
    );
    expect(simplaix.requests).toMatchObject([
      {
        headers: { 'x-end-user-id': 'ou_1' },
        body: { toolName: 'exec', providerId: 'openclaw', params: { command: 'aliyun ecs DeleteInstance' } },
      },
    ]);
  });

  test('take the token from the environment or a reference to it', async () => {
    const env = { SIMPLAIX_AGENT_RUNTIME_TOKEN: simplaix.token, OTHER: `${simplaix.token}\n` };
    expect(await consult({ token: undefined }, undefined, { env })).toMatchObject([{ answer: 'allow' }]);
    expect(await consult({ token: { source: 'env', id: 'OTHER' } }, undefined, { env })).toMatchObject([
      { answer: 'allow' },
    ]);
  });

  test.each(['/', '/api/v1', '/api/v1/'])('reach a gatewayUrl that ends in %s', async (ending) => {
    expect(await consult({ gatewayUrl: simplaix.url + ending })).toMatchObject([{ answer: 'allow' }]);
  });

  test('give each operation one name for all its spellings, and an unknown one exec', async () => {
    const question = createQuestion(
      'aliyun ecs DeleteInstance; aliyun ECS delete-instance; aliyun cs DELETE /clusters/c-1; aliyun ecs $ACTION',
    );
    expect(await consult({ toolNames: 'operation' }, question)).toHaveLength(3);
    expect(askedNames()).toEqual(['aliyun:cs:DeleteCluster', 'aliyun:ecs:DeleteInstance', 'exec']);
  });

  test('are refused for too many different operations', async () => {
    const command = Array.from({ length: 33 }, (_, index) => `aliyun ecs Start${index}`).join('; ');
    expect(await consult({ toolNames: 'operation' }, createQuestion(command))).toMatchObject([{ answer: 'deny' }]);
    expect(simplaix.requests).toEqual([]);
  });

  test.each([
    [{}, 'exec', 'openclaw plugins disable cloud-hitl', false],
    [{}, 'write', '', false],
    [{ tools: 'all' }, 'write', '', true],
    [{ tools: 'all', skipTools: ['exec'] }, 'exec', 'ls', false],
    [{ tools: 'all', skipTools: ['exec'] }, 'exec', 'aliyun ecs DeleteInstance', true],
  ])('with %j, are made for %s %j: %s', (changes, toolName, command, isWanted) => {
    const [adviser] = createAdvisers({ hitl: { mode: 'off' }, simplaix: resolveSettings(changes) }, {});
    expect(adviser.wants(createQuestion(command, { toolName }))).toBe(isWanted);
  });
});

const sessionKey = 'agent:main:main';

test('reports each result once, under the audit id of its own call', async () => {
  const adviser = create();
  await adviser.consult(createQuestion(undefined, { toolCallId: 'first' }), never);
  await adviser.consult(createQuestion(undefined, { toolCallId: 'second' }), never);
  adviser.report({ sessionKey, toolCallId: 'never-consulted', status: 'completed' });
  adviser.report({ sessionKey, toolCallId: 'second', status: 'completed', exitCode: 2, durationMs: 5 });
  adviser.report({ sessionKey, toolCallId: 'second', status: 'completed' });
  adviser.report({ sessionKey, toolCallId: 'first', status: 'completed', exitCode: 0, durationMs: 7 });
  await vi.waitUntil(() => simplaix.bodies('/tool-gate/audit').length >= 2, 10_000);
  expect(simplaix.bodies('/tool-gate/audit').toSorted((one, other) => other.durationMs - one.durationMs)).toEqual([
    { auditId: 'audit-1', result: { status: 'completed', exitCode: 0 }, durationMs: 7 },
    { auditId: 'audit-2', result: { status: 'completed', exitCode: 2 }, durationMs: 5, error: 'Exit code 2' },
  ]);
});

test('a result is not reported for an earlier call with its id, or for one in another session', async () => {
  const adviser = create();
  await adviser.consult(createQuestion(), never);
  await adviser.consult(createQuestion(undefined, { sessionKey: 'other' }), never);
  await adviser.consult(createQuestion(), never);
  adviser.report({ sessionKey, toolCallId: 'call-1', status: 'completed', exitCode: 0 });
  adviser.report({ sessionKey: 'other', toolCallId: 'call-1', status: 'completed', exitCode: 2 });
  await vi.waitUntil(() => simplaix.bodies('/tool-gate/audit').length >= 2, 10_000);
  const reported = simplaix.bodies('/tool-gate/audit').map(({ auditId, result }) => [auditId, result.exitCode]);
  expect(Object.fromEntries(reported)).toEqual({ 'audit-2': 2, 'audit-3': 0 });
});

test('a probe tells a working token from a refused one', async () => {
  expect(say(await create().probe())).toContain('The token is accepted, and the answer for session_status is allow.');
  await expect(create({ token: 'art_wrong-token' }).probe()).rejects.toThrow('INVALID_ART');
});

describe('pairing', () => {
  test('asks for a link under the same id that evaluations send', async () => {
    const link = await requestPairingLink(resolveSettings(), { requester: 'dingtalk:张三' }, { env: {} });
    await consult({}, createQuestion(undefined, { sessionKey: 'agent:main:dingtalk:direct:张三' }));
    expect(link).toBe(`${simplaix.url}/api/v1/auth/pair-link/code-1`);
    expect(simplaix.requests[1].headers['x-end-user-id']).toBe(simplaix.requests[0].body.peerId);
  });

  test('refuses a link that is not https, and passes on a refusal', async () => {
    simplaix.pair = () => ({ deepLink: 'javascript:alert(1)' });
    await expect(requestPairingLink(resolveSettings(), { requester: 'chat:u1' }, { env: {} })).rejects.toThrow(
      'no usable deepLink',
    );
    await expect(requestPairingLink(resolveSettings(), { requester: 'chat:' }, { env: {} })).rejects.toThrow(
      'HTTP 400',
    );
  });
});
