import { expect, test } from 'vitest';
import { applyAfterPlan } from './plans.js';

const output = `
  \u001B[1m# aws_db_instance.main\u001B[0m will be \u001B[31mdestroyed\u001B[0m
  # (because aws_db_instance.main is not in configuration)
  - resource "aws_db_instance" "main" { note = "Pl4nted-attribute" }
  # module.web.aws_instance.a["blue one"] must be replaced
  # aws_instance.b is tainted, so must be replaced
  # aws_s3_bucket.logs will be created

Plan: 1 to import, 3 to add, 0 to change, 3 to destroy.
`;
const noPlan = ['No result of a plan has been seen for this folder and workspace.'];

test.each([output, output.replaceAll('\n', '\r\n')])(
  'an apply shows the counts, the age and what is destroyed',
  (text) => {
    expect(applyAfterPlan({ output: text, minutes: 7 })).toMatchObject({
      effect: 'destructive',
      details: [
        'Last plan, 7 min ago: 3 to add, 0 to change, 3 to destroy',
        'It destroys: aws_db_instance.main',
        'It destroys and recreates: module.web.aws_instance.a["blue one"], aws_instance.b',
      ],
    });
  },
);

test('it says so in Chinese too', () => {
  expect(applyAfterPlan({ output, minutes: 200, language: 'zh' }).details[0]).toBe(
    '最近一次 plan（3 小时前）：新增 3 个，变更 0 个，销毁 3 个',
  );
});

test('a plan that destroys nothing leaves the apply a write', () => {
  expect(applyAfterPlan({ output: 'Plan: 1 to add, 2 to change, 0 to destroy.' }).effect).toBe('write');
});

test('no value from the plan or its command is kept', () => {
  const { notes } = applyAfterPlan({ plan: 'terraform plan -var pw=Pl4nted-variable', output });

  expect(notes).toHaveLength(1);
  expect(JSON.stringify(notes)).not.toContain('Pl4nted');
});

test.each([
  ['terraform -chdir=infra plan -out=a.plan', 'cd infra && tofu apply ./a.plan'],
  ['terraform plan -var a=1 -var-file=b.tfvars', 'terraform apply -auto-approve -var-file b.tfvars -var=a=1'],
  ['terraform plan -destroy', 'terraform destroy'],
])('"%s" is the plan of "%s"', (plan, apply) => {
  expect(applyAfterPlan({ plan, output, apply }).details).toHaveLength(3);
});

test.each([
  ['terraform plan -out=a.plan', 'terraform apply b.plan'],
  ['terraform plan -var-file=lab.tfvars', 'terraform apply -var-file=live.tfvars'],
  ['terraform plan -target=a.b', 'terraform apply'],
  ['terraform plan', 'terraform destroy'],
])('"%s" is quoted with a caution for "%s"', (plan, apply) => {
  expect(applyAfterPlan({ plan, output, apply }).details.at(-1)).toContain('other options or another file');
});

test.each([
  ['in another folder', { plan: 'terraform -chdir=other plan' }],
  ['in another workspace', { plan: 'TF_WORKSPACE=lab terraform plan' }],
  ['that failed', { output: 'Error: No valid credential sources found' }],
  ['that shares its output with another', { plan: 'terraform plan; terraform -chdir=other plan' }],
  ['that was applied since', { plan: 'terraform plan && terraform apply', output: `${output}\nApply complete!` }],
])('a plan %s is not quoted', (_, given) => {
  expect(applyAfterPlan({ output, ...given }).details).toEqual(noPlan);
});

test('a long list of resources is cut, and the counts stay whole', () => {
  const lines = Array.from({ length: 500 }, (_, index) => `  # a.b[${index}] will be destroyed`);
  const { details } = applyAfterPlan({ output: `${lines.join('\n')}\nPlan: 0 to add, 0 to change, 500 to destroy.` });

  expect(details).toEqual([expect.stringContaining('500 to destroy'), expect.stringMatching(/a\.b\[19], …$/)]);
});
