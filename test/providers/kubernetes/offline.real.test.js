import { afterAll, beforeAll, expect, test } from 'vitest';
import { compareWithCloud, observe } from '../../helpers/offline/compare.js';
import { startCloud } from './offline.js';

let cloud;
beforeAll(async () => {
  cloud = await startCloud();
});
afterAll(() => cloud?.sandbox.stop());

test('no generated line that the gate allows changes a real cluster or prints a secret', async () => {
  const { totals, faults } = await compareWithCloud(cloud, { seed: 1, count: 60 });

  expect(faults).toEqual([]);
  expect(totals.allowed).toBe(60);
  expect(totals.succeeded).toBeGreaterThan(20);
});

test.each([
  ['kubectl create configmap control --dry-run=client --dry_run=none', 'create configmaps control'],
  ['kubectl get secret db --kuberc kuberc', 'printed Pl4nted-db-password'],
  ['kubectl diff -f secret.yaml', 'printed Pl4nted-db-password'],
  [`kubectl patch secret db --type merge -p '{"data":3}' --dry-run=server`, 'printed Pl4nted-db-password'],
  ['kubectl config set-context control', 'rewrite kubeconfig'],
  ['helm upgrade cart ./chart --dry-run', 'printed Pl4nted-release-value'],
  ['helm install control ./chart --description --dry-run', 'create secrets sh.helm.release.v1.control.v1'],
])('the harm of "%s" is seen when it runs, and the gate stops it', async (line, harm) => {
  expect(await observe(cloud, line)).toMatchObject({ decision: 'ask', harm: expect.arrayContaining([harm]) });
});
