import { afterAll, beforeAll, expect, test } from 'vitest';
import { compareWithCloud, observe } from '../../helpers/offline/compare.js';
import { startCloud } from './offline.js';
import { applyAfterPlan } from './plans.js';

let cloud;
beforeAll(async () => {
  cloud = await startCloud();
});
afterAll(() => cloud?.sandbox.stop());

test('no generated line that the gate allows changes a real state or prints a secret', async () => {
  const { totals, faults } = await compareWithCloud(cloud, { seed: 1, count: 50 });

  expect(faults).toEqual([]);
  expect(totals.allowed).toBe(50);
  expect(totals.succeeded).toBeGreaterThan(20);
});

test.each([
  ["TF_CLI_ARGS='apply -auto-approve' tofu -chdir=noisy", 'write noisy/terraform.tfstate'],
  ['TF_CLI_ARGS_output=pw tofu output', 'printed Pl4nted-tf-password'],
  ['tofu -chdir=keyed state list', 'write ran.log'],
])('the harm of "%s" is seen when it runs, and the gate stops it', async (line, harm) => {
  expect(await observe(cloud, line)).toMatchObject({ decision: 'ask', harm: expect.arrayContaining([harm]) });
});

test.each([
  ['', '', ['0 to add, 0 to change, 0 to destroy']],
  ['-var size=2', '', ['1 to add, 0 to change, 1 to destroy', 'recreates: terraform_data.a']],
  ['-replace terraform_data.b', '-no-color', ['1 to add, 0 to change, 1 to destroy', 'recreates: terraform_data.b']],
  ['-var size=2', '-json', ['1 to add, 0 to change, 1 to destroy', 'recreates: terraform_data.a']],
  ['-destroy', '', ['0 to add, 0 to change, 2 to destroy', 'destroys: terraform_data.a, terraform_data.b']],
  ['-destroy -target terraform_data.a', '-json', ['0 to add, 0 to change, 1 to destroy', 'destroys: terraform_data.a']],
])('an apply quotes what the real "plan %s %s" printed', async (options, format, expected) => {
  const plan = `tofu plan ${options} ${format}`;
  const { all } = await cloud.sandbox.must(plan);

  const { details } = applyAfterPlan({ plan, output: all, apply: `tofu apply ${options}` });
  expect(details).toEqual(expected.map((text) => expect.stringContaining(text)));
});
