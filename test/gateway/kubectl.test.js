import { afterAll, beforeAll, expect, test } from 'vitest';
import { quoteWords } from '../../src/text/quote.ts';
import { startCluster } from '../helpers/offline/cluster.js';
import { startGateway } from './helpers/gateway.js';

let cluster;
let gateway;

beforeAll(async () => {
  [cluster, gateway] = [await startCluster(), await startGateway()];
  const { sandbox } = cluster;
  // The agent's `kubectl` and `terraform` are the real programs, in the network that holds only the test's cluster.
  const variables = Object.entries(sandbox.env).map((pair) => pair.join('='));
  for (const [name, program] of Object.entries({ kubectl: 'kubectl', terraform: 'tofu' })) {
    const words = [...sandbox.enter, 'env', '-i', ...variables, program];
    gateway.write(`bin/${name}`, `#!/bin/sh\nexec ${quoteWords(words)} "$@"\n`);
  }

  await sandbox.must('kubectl config use-context live && kubectl create namespace shop');
  gateway.write('.kube/config', sandbox.read('.kube/config'));
});

afterAll(async () => {
  await gateway?.close();
  await cluster?.sandbox.stop();
});

const exists = async (name) => (await cluster.sandbox.run(`kubectl get configmap ${name}`)).exitCode === 0;

async function holdDelete(name, command = `kubectl delete cm ${name}`) {
  await cluster.sandbox.must(`kubectl create configmap ${name}`);
  cluster.changes();
  const chat = gateway.channel();
  await chat.run({ command });
  return { chat, prompt: await chat.sees(/Approval needed/) };
}

test('a read reaches the cluster with no prompt', async () => {
  const chat = gateway.channel();
  await chat.run({ command: 'kubectl get namespace shop -o name' });

  await chat.sees(/Finished: namespace\/shop/);
  expect(chat.messages()).toHaveLength(1);
});

test('a delete is held with its context and namespace, and runs once when it is approved', async () => {
  const { chat, prompt } = await holdDelete('approved');
  expect(prompt).toMatch(/kubectl delete configmap/);
  expect(prompt).toMatch(/live.*shop/s);
  expect(await exists('approved')).toBe(true);

  await chat.answer('allow-once');
  await chat.sees(/Finished: configmap "approved" deleted/);
  expect(await exists('approved')).toBe(false);
  expect(cluster.sandbox.read('audit.log').match(/"verb":"delete".*"name":"approved"/g)).toHaveLength(1);
});

test('a denied delete leaves the object there', async () => {
  const { chat } = await holdDelete('denied');
  await chat.answer('deny');

  await chat.sees(/Not run: the request was rejected/);
  await chat.run({ command: 'kubectl get configmap denied -o name' });
  await chat.sees(/Finished: configmap\/denied/);
  expect([await exists('denied'), cluster.changes()]).toEqual([true, []]);
});

const voided = /Not run.*changed after the person was asked/s;
const manifest = (name) => `apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: ${name}\n`;

test('the prompt names the objects in a file, and the approval is void once the file changes', async () => {
  await cluster.sandbox.must('kubectl create configmap swapped');
  gateway.write('.openclaw/workspace/old.yaml', manifest('shown'));
  const { chat, prompt } = await holdDelete('shown', 'kubectl delete -f old.yaml');
  expect(prompt).toMatch(/kubectl delete configmap.*shown/s);

  gateway.write('.openclaw/workspace/old.yaml', manifest('swapped'));
  await chat.answer('allow-once');
  await chat.sees(voided);
  await chat.sees(/Approval needed.*swapped/s);
  expect(cluster.changes()).toEqual([]);
});

test('the approval is void once the current context is switched', async () => {
  const { chat } = await holdDelete('moved');
  const kubeconfig = cluster.sandbox.read('.kube/config');
  gateway.write('.kube/config', kubeconfig.replace('current-context: live', 'current-context: dev'));

  await chat.answer('allow-once');
  await chat.sees(voided);
  await chat.sees(/Approval needed.*`dev`/s).finally(() => gateway.write('.kube/config', kubeconfig));
  expect(cluster.changes()).toEqual([]);
});

test("the prompt for an apply quotes the agent's last plan", async () => {
  gateway.write('.openclaw/workspace/ops/main.tf', 'resource "terraform_data" "database" {}\n');
  await cluster.sandbox.must(`tofu -chdir=${gateway.at('.openclaw/workspace/ops')} apply -auto-approve`);
  gateway.write('.openclaw/workspace/ops/main.tf', 'resource "terraform_data" "cache" {}\n');
  const chat = gateway.channel();
  await chat.run(
    { command: 'terraform plan', workdir: 'ops' },
    { command: 'terraform -chdir=ops apply -auto-approve' },
  );

  const prompt = await chat.sees(/Approval needed/);
  await chat.answer('deny');
  expect(prompt).toMatch(/Last plan, .* ago: 1 to add, 0 to change, 1 to destroy.*terraform.?_data\.database/s);
});

test('"always allow" for the state in JSON spares the next question in that chat', async () => {
  gateway.write('.openclaw/workspace/shown/main.tf', '');
  const chat = gateway.channel();
  await chat.run({ command: 'terraform show -json', workdir: 'shown' });
  await chat.answer('allow-always');
  await chat.sees(/Finished: .*format_version/);

  await chat.run({ command: 'terraform -chdir=shown show -json && echo again' });
  await chat.sees(/Finished: .*again/s);
  expect(chat.messages().filter((text) => text.includes('Approval needed'))).toHaveLength(1);
});
