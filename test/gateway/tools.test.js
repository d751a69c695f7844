import { readFileSync } from 'node:fs';
import path from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { startGateway } from './helpers/gateway.js';

const server = path.join(import.meta.dirname, '../host/servers/node_modules/mcp-server-kubernetes/dist/index.js');
const kubeconfig = {
  apiVersion: 'v1',
  kind: 'Config',
  'current-context': 'lab',
  clusters: [{ name: 'lab', cluster: { server: 'https://127.0.0.1:1' } }],
  users: [{ name: 'lab', user: { token: 'made-up' } }],
  contexts: [{ name: 'lab', context: { cluster: 'lab', user: 'lab' } }],
};

let gateway;
beforeAll(async () => {
  // The server runs the first `kubectl` on the gateway's PATH, which is the stand-in.
  const cluster = { command: process.execPath, args: [server], env: { KUBECONFIG_YAML: JSON.stringify(kubeconfig) } };
  gateway = await startGateway({ config: { tools: { profile: 'full' }, mcp: { servers: { cluster } } } });
});
afterAll(() => gateway?.close());

const remove = (name) => ({ tool: 'cluster__kubectl_delete', resourceType: 'pod', name, namespace: 'shop' });

test("a real MCP server's read passes, and its delete is held and then runs once", async () => {
  const chat = gateway.webchat();
  await chat.run({ tool: 'cluster__kubectl_get', resourceType: 'pods', namespace: 'shop' }, remove('web-1'));
  const { request } = await chat.card();
  expect(request.description).toMatch(/kubectl delete pod.*web-1.*Namespace: `shop`/s);
  expect([gateway.runs('get pods').length, gateway.runs('web-1').length]).toEqual([1, 0]);

  await chat.answer('allow-once');
  await chat.sees(/Finished/);
  expect(gateway.runs('delete pod web-1')).toHaveLength(1);
});

test('a denied tool does not reach its server', async () => {
  const chat = gateway.webchat();
  await chat.run(remove('web-2'));
  await chat.answer('deny');
  await chat.sees(/Finished.*not run/s);
  expect(gateway.runs('web-2')).toEqual([]);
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
