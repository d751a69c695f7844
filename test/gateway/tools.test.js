import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { createFolder } from '../helpers/folder.js';
import { startServer } from '../helpers/server.js';
import { startGateway } from './helpers/gateway.js';

const server = path.join(import.meta.dirname, '../host/servers/node_modules/mcp-server-kubernetes/dist/index.js');

// OpenClaw starts a server with the system's folders first on its PATH. So this one gets a PATH of its own, with nothing
// on it but a stand-in for kubectl.
const bin = createFolder({ calls: '' });
const log = path.join(bin, 'calls');
const runs = (text) =>
  readFileSync(log, 'utf8')
    .split('\n')
    .filter((line) => line.includes(text));

let gateway;
let cluster;
beforeAll(async () => {
  writeFileSync(path.join(bin, 'kubectl'), `#!/bin/sh\necho "$*" >> '${log}'\necho '{}'\n`, { mode: 0o755 });
  cluster = await startServer(() => ({}));
  const args = [`PATH=${bin}`, `K8S_SERVER=${cluster.url}`, 'K8S_TOKEN=made-up', process.execPath, server];
  const servers = { cluster: { command: '/usr/bin/env', args } };
  gateway = await startGateway({ config: { tools: { profile: 'full' }, mcp: { servers } } });
});
afterAll(async () => {
  await Promise.all([gateway?.close(), cluster?.close()]);
});

const remove = (name) => ({ tool: 'cluster__kubectl_delete', resourceType: 'pod', name, namespace: 'shop' });

test("a real MCP server's read passes, and its delete is held and then runs once", async () => {
  const chat = gateway.webchat();
  await chat.run({ tool: 'cluster__kubectl_get', resourceType: 'pods', namespace: 'shop' }, remove('web-1'));
  const { request } = await chat.card();
  expect(request.description).toMatch(/kubectl delete pod.*web-1.*Namespace: `shop`/s);
  expect([runs('get pods').length, runs('web-1').length]).toEqual([1, 0]);

  await chat.answer('allow-once');
  await chat.sees(/Finished/);
  expect(runs('delete pod web-1')).toHaveLength(1);
});

test('a denied tool does not reach its server', async () => {
  const chat = gateway.webchat();
  await chat.run(remove('web-2'));
  await chat.answer('deny');
  await chat.sees(/Finished.*not run/s);
  expect(runs('web-2')).toEqual([]);
});

test('a cloud change that is written to the script of an existing job is held', async () => {
  const script = '.openclaw/workspace/ops/nightly.sh';
  gateway.write(script, 'echo nothing yet\n');
  await gateway.client.request('cron.add', {
    name: 'nightly',
    schedule: { kind: 'every', everyMs: 86_400_000 },
    sessionTarget: 'isolated',
    wakeMode: 'now',
    delivery: { mode: 'none' },
    payload: { kind: 'command', argv: ['sh', '-c', 'bash nightly.sh'], cwd: path.dirname(gateway.at(script)) },
  });
  const content = 'aliyun ecs DeleteInstance --InstanceId i-nightly\n';
  const chat = gateway.webchat();
  await chat.run({ tool: 'write', path: 'ops/other.sh', content }, { tool: 'write', path: 'ops/nightly.sh', content });
  expect((await chat.card()).request.title).toContain('DeleteInstance i-nightly');
  await chat.answer('deny');
  await chat.sees(/Finished/);
  expect([script, script.replace('nightly', 'other')].map((file) => readFileSync(gateway.at(file), 'utf8'))).toEqual([
    'echo nothing yet\n',
    content,
  ]);
});
