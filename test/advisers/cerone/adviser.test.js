import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { afterEach, beforeEach, describe, expect, test } from 'vitest';
import { createCeroneClient } from '../../../src/advisers/cerone/adviser.ts';
import { say } from '../../../src/model/reason.ts';
import { loadSettings } from '../../../src/settings/load.ts';
import { startCerone } from '../../helpers/cerone.js';
import { createHome } from '../../helpers/classify.js';
import { createQuestion, replyWith, worded } from '../helpers.js';

let cerone;
let dataDirectory;
beforeEach(async () => {
  dataDirectory = path.join(createHome().home, 'cloud-hitl');
  cerone = await startCerone();
});
afterEach(() => cerone.close());

const never = new AbortController().signal;
const trial = { apiKey: undefined, trial: true };
const create = (changes) =>
  createCeroneClient(loadSettings({ cerone: { ...cerone.settings, ...changes } }).cerone, { dataDirectory });
const consult = (changes, question = createQuestion()) =>
  create(changes)
    .consult(question, never)
    .then((opinions) => opinions.map(worded));
const usedAgentIds = () => cerone.bodies('/v1/validate').map((body) => body.agent_id);

describe('replies', () => {
  test.each([
    [{ result: 'approved', trust_score: 0.9 }, 'allow', undefined],
    [{ result: 'flagged', violations: ['Scope drift', 'Other'] }, 'ask', 'Cerone flagged it: Scope drift'],
    [{ result: 'quarantined' }, 'ask', 'Cerone answered "quarantined": no reason was given'],
    [{ result: 'rejected', violations: ['No such capability'] }, 'deny', 'Cerone rejected it: No such capability'],
    [{ result: 'rejected', violations: [{}] }, 'deny', 'Cerone rejected it: no reason was given'],
    [{ result: 'approved', trial_warning: true }, 'allow', 'Cerone trial: the limit is near.'],
    [
      { result: 'flagged', violations: ['Odd.'], trial_warning: '9 left' },
      'ask',
      'Cerone flagged it: Odd. Cerone trial: 9 left',
    ],
    [{ result: 'approved', trial_stoploss: true }, 'deny', expect.stringContaining('trial has ended')],
  ])('understands %j', async (reply, answer, reason) => {
    cerone.validate = () => reply;
    expect(await consult()).toEqual([{ answer, reason }]);
  });

  test.each([
    [401, { detail: 'Expired' }, 'HTTP 401: Expired'],
    [403, '<html>', 'HTTP 403'],
    [429, { trial_stoploss: true, message: 'Trial used up' }, 'HTTP 429: Trial used up'],
  ])('blocks on a %i that refuses access', async (status, body, cause) => {
    cerone.validate = replyWith(status, body);
    const reason = `Cerone cannot be consulted: access was refused (${cause}).`;
    expect(await consult()).toEqual([{ answer: 'deny', reason }]);
  });

  test.each([
    ['throttling', replyWith(429, { detail: 'Slow down' }), 'HTTP 429: Slow down'],
    ['a server error', replyWith(503, ''), 'HTTP 503'],
    ['a 200 that is not JSON', replyWith(200, 'ok'), 'the reply was not a JSON object'],
    ['no result', () => ({ violations: [] }), 'the reply held no usable result'],
    ['silence', () => new Promise(() => {}), 'no reply within 1 s'],
  ])('takes %s as a failure', async (_, validate, cause) => {
    cerone.validate = validate;
    const failure = { answer: 'failed', reason: `Cerone gave no usable answer: ${cause}.` };
    expect(await consult({ timeoutSeconds: 1 })).toEqual([{ ...failure, fallback: 'ask' }]);
    expect(await consult({ timeoutSeconds: 1, onFailure: 'deny' })).toEqual([{ ...failure, fallback: 'deny' }]);
  });

  test('never repeats a key that the service quotes', async () => {
    const [{ answer, reason }] = await consult({ apiKey: 'sk_wrong-key' });
    expect([answer, reason]).toEqual([
      'deny',
      'Cerone cannot be consulted: access was refused (HTTP 401: Invalid API key ***).',
    ]);
  });
});

test('registers the agent and validates the call with the key in X-API-Key', async () => {
  await consult({ purpose: 'Run the shop', capabilities: ['exec', 'file_read'], environment: 'production' });
  expect(cerone.requests.map(({ headers }) => [headers['x-api-key'], headers.authorization])).toEqual([
    [cerone.apiKey, undefined],
    [cerone.apiKey, undefined],
  ]);
  expect(cerone.requests.map(({ body }) => body)).toEqual([
    { purpose: 'Run the shop', capabilities: ['exec', 'file_read'], environment: 'production' },
    {
      agent_id: 'agt_1',
      blocking: true,
      timeout_ms: 5000,
      action: {
        tool: 'exec',
        parameters: { command: 'aliyun ecs DeleteInstance' },
        context: {
          source: 'openclaw',
          sessionKey: 'agent:main:main',
          runId: 'run-1',
          toolCallId: 'call-1',
          derivedPaths: [],
        },
      },
    },
  ]);
});

describe('registration', () => {
  test('happens once for parallel calls and later processes, and again for a new purpose', async () => {
    const adviser = create();
    await Promise.all([adviser.consult(createQuestion(), never), adviser.consult(createQuestion(), never)]);
    await consult();
    await consult({ purpose: 'Something else' });
    expect(usedAgentIds()).toEqual(['agt_1', 'agt_1', 'agt_1', 'agt_2']);
  });

  test('is kept in a private file that holds no API key', async () => {
    await consult();
    const file = path.join(dataDirectory, 'cerone.json');
    expect(readdirSync(dataDirectory)).toEqual(['cerone.json']);
    expect(statSync(file).mode & 0o777).toBe(0o600);
    expect(readFileSync(file, 'utf8')).not.toContain(cerone.apiKey);
  });

  test('is tried again after a failure, or when its file is damaged', async () => {
    const adviser = create();
    const { register } = cerone;
    cerone.register = () => ({ certificate: {} });
    expect(await adviser.consult(createQuestion(), never)).toMatchObject([{ answer: 'failed' }]);
    cerone.register = register;
    await adviser.consult(createQuestion(), never);
    writeFileSync(path.join(dataDirectory, 'cerone.json'), '{"version":');
    await consult();
    expect(usedAgentIds()).toEqual(['agt_1', 'agt_2']);
  });

  test('takes one trial token, only on request and without a key, and never replaces a refused one', async () => {
    await consult({ trial: true });
    expect(cerone.bodies('/trial/session')).toEqual([]);
    await consult(trial);
    expect(cerone.requests.at(-1).headers['x-api-key']).toBe(cerone.trialToken);
    cerone.validate = replyWith(401, {});
    expect(await consult({ ...trial, purpose: 'Something else' })).toMatchObject([{ answer: 'deny' }]);
    await consult(trial);
    expect(cerone.bodies('/trial/session')).toEqual([{}]);
  });
});

test('a probe reports the trial warning, and fails once the trial has ended', async () => {
  cerone.validate = () => ({ result: 'approved', trial_warning: '9 left' });
  expect(say(await create().probe())).toMatch(/is allow\. Cerone trial: 9 left$/);
  cerone.validate = () => ({ result: 'approved', trial_stoploss: true });
  await expect(create().probe()).rejects.toThrow('trial has ended');
});
