import { afterAll, beforeAll, expect, test } from 'vitest';
import { startCerone } from '../helpers/cerone.js';
import { startSimplaix } from '../helpers/simplaix.js';
import { until } from '../helpers/until.js';
import { cloudCall } from './helpers/calls.js';
import { startGateway } from './helpers/gateway.js';

let simplaix;
let cerone;
let gateway;

beforeAll(async () => {
  [simplaix, cerone] = await Promise.all([startSimplaix(), startCerone()]);
  simplaix.evaluate = (exchange) =>
    exchange.body.params?.command.includes('i-phone') ? simplaix.hold(exchange) : { decision: 'allow' };
  cerone.validate = ({ body }) => ({
    result: /i-(flagged|rejected)/.exec(body.action.parameters.command)?.[1] ?? 'approved',
    violations: ['Outside the stated purpose'],
  });
  gateway = await startGateway({
    env: { SIMPLAIX_AGENT_RUNTIME_TOKEN: simplaix.token, CERONE_KEY: cerone.apiKey },
    hooks: { allowConversationAccess: true },
    settings: {
      effects: { write: 'allow' },
      simplaix: { gatewayUrl: simplaix.url, providerId: 'openclaw' },
      cerone: {
        baseUrl: cerone.url,
        apiKey: { source: 'env', provider: 'default', id: 'CERONE_KEY' },
        timeoutSeconds: 30,
      },
    },
  });
});

afterAll(async () => {
  await gateway?.close();
  await Promise.all([simplaix?.close(), cerone?.close()]);
});

async function start(kind) {
  const chat = gateway.channel({ group: `Room-${kind}` });
  const { target, call } = cloudCall('StopInstance', kind);
  const onPhone = () => until(() => simplaix.held.find(({ body }) => body.params.command.includes(target)));
  return { chat, target, onPhone, script: await chat.run(call) };
}

test('a call that a person confirms in Simplaix from a group chat runs once, and its result is reported there', async () => {
  const { chat, target, onPhone } = await start('phone');
  const held = await onPhone();
  await chat.sees(/still waiting/);
  expect(gateway.runs(target)).toEqual([]);

  held.answer({ decision: 'confirmed', confirmedBy: 'u1', auditId: 'audit-phone' });
  await chat.sees(/Finished: simulated cloud/);
  expect(gateway.runs(target)).toHaveLength(1);
  expect(await until(() => simplaix.bodies('/tool-gate/audit')[0])).toMatchObject({
    auditId: 'audit-phone',
    result: { exitCode: 0 },
  });
  expect(simplaix.requests[0].headers['x-end-user-id']).toBe(chat.from.toLowerCase());
  expect(gateway.calls(target)).toMatchObject([{ approvals: [{ approvers: [{ via: 'simplaix', person: 'u1' }] }] }]);
});

test('a call that Cerone flags runs once a person approves', async () => {
  const { chat, target } = await start('flagged');
  await chat.sees(/Approval needed.*Outside the stated purpose/s);
  await chat.answer('allow-once');
  await chat.sees(/Finished: simulated cloud/);
  expect([gateway.runs(target).length, cerone.bodies('/v1/certificates').length]).toEqual([1, 1]);
});

test("the agent's shell has no Simplaix token, and its prompt has the note on its own policy", async () => {
  const chat = gateway.webchat();
  const script = await chat.run({ command: 'echo "token=[$SIMPLAIX_AGENT_RUNTIME_TOKEN]"; env | grep -c stand-in' });
  await chat.sees(/Finished: token=\[\]\s+0/);
  expect(script.input).toContain('Runs freely: reads, changes.');
});

test('/hitl pair gives a listed sender a link for their own chat, and a stranger none', async () => {
  const [stranger, owner] = [gateway.channel({ from: 'Stranger-1' }), gateway.channel()];
  await stranger.say('/hitl pair');
  await stranger.sees(/Only an owner/);
  await owner.say('/hitl pair');
  await owner.sees(/pair-link\/code-1/);
  expect(simplaix.bodies('/auth/pairing-code')).toEqual([{ peerId: owner.from.toLowerCase() }]);
});

test('doctor checks each adviser', async () => {
  simplaix.isAgentDisabled = true;
  const { exitCode, stdout } = await gateway.openclaw(['cloud-hitl', 'doctor'], { reject: false });
  expect(exitCode).toBe(1);
  expect(stdout).toMatch(/fail +Simplaix .*AGENT_DISABLED.*ok +Cerone.*ok +Agent's note/s);
});
