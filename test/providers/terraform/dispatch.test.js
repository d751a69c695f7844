import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { classify, createHome, findOne } from '../../helpers/classify.js';

test('tofu has the operations of terraform, with the folder as the target', () => {
  const { home } = createHome();

  expect(findOne('tofu -chdir=infra apply -target=a.b', { cwd: home }).operation).toMatchObject({
    cli: 'terraform',
    service: 'apply',
    targets: [path.join(home, 'infra'), 'a.b'],
  });
});

test.each([
  ['terraform apply', []],
  ['terraform apply -auto-approve', ['auto-approve']],
  ['terraform apply -auto-approve=false', []],
  ['TF_CLI_ARGS_apply=-auto-approve terraform apply', ['auto-approve']],
  ['terraform apply saved.plan', ['auto-approve']],
  ['terraform destroy', ['everything']],
  ['terraform apply -destroy', ['everything']],
  ['terraform destroy -target a.b', []],
  ['terraform test', ['runs-code']],
])('"%s" warns of %j', (command, warnings) => {
  expect(findOne(command).operation.warnings).toEqual(warnings);
});

test.each(['show -json', 'state pull', 'output -json'])(
  '"%s" is a secret that may be granted for its folder',
  (words) => {
    const options = createHome();

    expect(findOne(`terraform ${words}`, options)).toMatchObject({ isGrantable: true, signer: options.cwd });
  },
);

test('neither an apply nor a secret that comes with a debug log may be granted', () => {
  expect(findOne('terraform apply').signer).toBeUndefined();
  expect(findOne('TF_LOG=trace terraform state pull').isGrantable).toBe(false);
});

test.each([
  'main.tf',
  'added.tf',
  'shared/main.tf',
  'a.auto.tfvars',
  'live.tfvars',
  'saved.plan',
  '.terraform/terraform.tfstate',
])('an approval of an apply is void once %s changes', (name) => {
  const { home } = createHome({
    'main.tf': 'module "a" { source = "./shared" }',
    'shared/main.tf': '',
    '.terraform/terraform.tfstate': '{}',
  });
  const pins = () => classify('terraform apply -var-file live.tfvars saved.plan', { cwd: home }).scripts;
  const before = pins();
  expect(pins()).toEqual(before);

  fs.appendFileSync(path.join(home, name), '\n# changed');
  expect(pins()).not.toEqual(before);
});
