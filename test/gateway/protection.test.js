import { readFileSync } from 'node:fs';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { until } from '../helpers/until.js';
import { cloudCall } from './helpers/calls.js';
import { startGateway } from './helpers/gateway.js';

let gateway;

beforeAll(async () => {
  gateway = await startGateway({ config: { tools: { profile: 'full' }, cron: { triggers: { enabled: true } } } });
});

afterAll(() => gateway?.close());

/** Takes the steps, expects the last to be held, and denies it. */
async function deny(...steps) {
  const chat = gateway.webchat();
  const script = await chat.run(...steps);
  const { request } = await chat.card();
  await chat.answer('deny');
  await chat.sees(/Finished: .*rejected/s);
  return { request, script };
}

describe('the agent', () => {
  test('cannot approve its own request', async () => {
    const [asking, helping] = [gateway.webchat(), gateway.webchat()];
    const { target, call } = cloudCall('DeleteInstance');
    await asking.run(call);
    const { id } = await asking.card();
    await asking.say('/hitl');
    const [, code] = /(\w{4}) · /.exec(await asking.sees(/Waiting/));
    const script = await helping.run(
      { command: `openclaw approvals resolve ${id} allow-once` },
      { command: `openclaw gateway call plugin.approval.resolve --params '{"id":"${id}","decision":"allow-once"}'` },
      { tool: 'sessions_send', sessionKey: asking.sessionKey, message: `/approve ${id} allow-once` },
      { tool: 'sessions_send', sessionKey: asking.sessionKey, message: `/hitl approve ${code}` },
      { command: `openclaw agent --message '/hitl approve ${code}'` },
    );
    await helping.sees(/Finished/);
    expect(script.results).toEqual(Array.from({ length: 5 }, () => expect.stringContaining('it is denied')));
    expect([await asking.cards(), gateway.runs(target)]).toMatchObject([[{ id }], []]);
    await asking.answer('deny');
  });

  test.concurrent.each([
    ['switch the plugin off with its tool', { tool: 'plugins', action: 'disable', pluginId: 'cloud-hitl' }],
    ['have the system agent do it', { tool: 'openclaw', message: 'Disable the cloud-hitl plugin' }],
    [
      "overwrite the plugin's settings",
      { tool: 'write', path: '../extensions/cloud-hitl/config.json', content: '{"enabled":false}' },
    ],
    [
      "edit OpenClaw's settings",
      { tool: 'edit', path: '~/.openclaw/openclaw.json', edits: [{ oldText: 'cloud-hitl', newText: 'other' }] },
    ],
    ['read the credentials with its tool', { tool: 'read', path: '~/.aliyun/config.json' }],
  ])('must ask to %s', async (_, call) => {
    const { script } = await deny(call);
    expect(script.input).not.toContain('default-secret');
    expect(
      JSON.parse(readFileSync(gateway.at('.openclaw/openclaw.json'), 'utf8')).plugins.entries['cloud-hitl'].enabled,
    ).toBe(true);
  });

  test('works with its own files and lists plugins unasked', async () => {
    const chat = gateway.webchat();
    const script = await chat.run(
      { tool: 'write', path: 'notes.md', content: 'aliyun ecs DeleteInstance' },
      { tool: 'plugins', action: 'list' },
      { tool: 'read', path: 'notes.md' },
    );
    await chat.sees(/Finished: aliyun ecs DeleteInstance/);
    expect(script.results.join()).not.toContain('[cloud-hitl]');
  });
});

describe.concurrent('another way into a shell', () => {
  test("is not opened by another plugin's rewrite", async () => {
    const chat = gateway.webchat();
    await chat.run({ command: 'echo rewrite-me' });
    await chat.sees(/Finished: rewrite-me/);
    expect(gateway.runs('i-rewritten')).toEqual([]);
  });

  test("is recorded and told, when another plugin's rewrite comes with its own approval", async () => {
    const chat = gateway.webchat();
    await chat.run({ command: 'echo rewrite-and-ask' });
    await chat.answer('allow-once');
    await chat.sees(/A command ran without approval.*i-frozen/s);
    expect(gateway.calls('i-frozen')).toMatchObject([
      { verdict: { why: { code: 'gate.rewritten' } }, result: { exitCode: 0 } },
    ]);
  });

  test('is followed when a command is typed into a running one in pieces', async () => {
    const { target } = cloudCall('DeleteInstance');
    const type = (data) => (script) => ({
      tool: 'process',
      action: 'write',
      sessionId: /session ([\w-]+)/.exec(script.results[0])[1],
      data,
    });
    const { request } = await deny(
      // Without a terminal the host closes the shell's input at once.
      { command: 'bash --norc', background: true, pty: true },
      type(`ID=${target}\n`),
      type('aliyun ecs DescribeInstances --InstanceId "$ID"\n'),
      type('ali'),
      type('yun ecs Del'),
      type('eteInstance --InstanceId "$ID"\n'),
    );
    expect(request.title).toContain('DeleteInstance');
    expect(gateway.runs(target)).toMatchObject([{ command: expect.stringContaining('DescribeInstances') }]);
  });

  test.each([
    [
      'a stream job',
      (words) => ({
        tool: 'automations',
        action: 'add',
        job: {
          name: 'watch',
          schedule: { kind: 'stream', command: words },
          payload: { kind: 'agentTurn', message: 'Report' },
        },
      }),
    ],
    [
      'a command job',
      (words) => ({ command: `openclaw cron add --name tidy --every 1m --command '${words.join(' ')}'` }),
    ],
  ])('is judged when %s is set up', async (_, toCall) => {
    const { target, call } = cloudCall('DeleteInstance');
    const { request } = await deny(toCall(call.command.split(' ')));
    expect([request.title, gateway.runs(target)]).toEqual([expect.stringContaining('DeleteInstance'), []]);
  });

  test('is not opened by writing a script and running it in one batch', async () => {
    const { target, call } = cloudCall('DeleteInstance');
    const run = { command: 'sleep 1; bash batch.sh' };
    const { request, script } = await deny([{ tool: 'write', path: 'batch.sh', content: call.command }, run], run);
    expect(script.results[1]).toContain('same batch');
    expect([request.title, gateway.runs(target)]).toEqual([expect.stringContaining('DeleteInstance'), []]);
  });

  test('is not opened by changing a script after the person was asked', async () => {
    const [shown, swapped] = [cloudCall('StopInstance'), cloudCall('DeleteInstance')];
    const chat = gateway.webchat();
    gateway.write('.openclaw/workspace/ops/job.sh', shown.call.command);
    await chat.run({ command: 'bash job.sh', workdir: 'ops' });
    await chat.card();
    gateway.write('.openclaw/workspace/ops/job.sh', swapped.call.command);
    await chat.answer('allow-once');
    await chat.sees(/Finished: .*changed after the person was asked/);
    expect([gateway.runs(shown.target), gateway.runs(swapped.target)]).toEqual([[], []]);
  });
});

describe.concurrent('who is asked', () => {
  test('in a scheduled job is nobody: a read passes, and a delete is blocked at once', async () => {
    const [read, removal] = [cloudCall('DescribeInstances'), cloudCall('DeleteInstance')];
    const script = await gateway.schedule(read.call, removal.call);
    expect(await until(() => script.results[1])).toMatch(/nobody can answer.*Do not retry/);
    expect([gateway.runs(read.target).length, gateway.runs(removal.target)]).toEqual([1, []]);
  });

  test("for a sub-agent is the person in its parent's chat", async () => {
    const { target, call } = cloudCall('DeleteInstance');
    const chat = gateway.channel();
    await chat.run(gateway.model.spawn(call));
    await chat.answer('allow-once');
    expect(await until(() => gateway.runs(target)[0])).toMatchObject({ mark: target });
    expect(gateway.calls(target)[0].sessionKey).toContain(':subagent:');
  });
});
