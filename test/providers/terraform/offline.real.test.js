import { expect, test } from 'vitest';
import { testCloud } from '../../helpers/offline/suite.js';
import { startCloud } from './offline.js';
import { applyAfterPlan } from './plans.js';

const cloud = testCloud(startCloud, {
  count: 50,
  succeeding: 20,
  controls: [
    ["TF_CLI_ARGS='apply -auto-approve' tofu -chdir=noisy", 'write noisy/terraform.tfstate'],
    ['TF_CLI_ARGS_output=pw tofu output', 'printed Pl4nted-tf-password'],
    ['tofu -chdir=keyed state list', 'write ran.log'],
  ],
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
