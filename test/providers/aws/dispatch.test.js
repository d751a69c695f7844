import { expect, test } from 'vitest';
import { fingerprint } from '../../../src/gate/identify.ts';
import { classify, createHome, findOne } from '../../helpers/classify.js';
import { decide, showOperation } from '../../helpers/clouds.js';
import { writeFiles } from '../../helpers/folder.js';

test.each([
  ['aws ec2 terminate-instances --instance-ids i-1 i-2 --region us-east-1', ['i-1', 'i-2']],
  [`aws ec2 terminate-instances --cli-input-json '{"InstanceIds":["i-1","i-2"]}'`, ['i-1', 'i-2']],
  ['aws s3api delete-object --bucket data --key a.txt', ['data', 'a.txt']],
  ['aws s3 sync --delete site s3://web', ['site', 's3://web']],
  ['aws rds delete-db-instance --db-instance-identifier db --skip-final-snapshot', ['db']],
  ['aws secretsmanager delete-secret --secret-id db', ['db']],
  ['aws lambda invoke --function-name report out.json', ['report']],
])('"%s" acts on %j', (command, targets) => {
  expect(showOperation(command).targets).toEqual(targets);
});

test.each([
  ['aws s3 rm s3://data --rec', ['recursive']],
  ['aws s3 rb s3://data --force', ['forced', 'everything']],
  ['aws s3 cp a.txt s3://data --acl public-read', ['public-acl']],
  ['aws ec2 authorize-security-group-ingress --group-id sg-1 --cidr 0.0.0.0/0', ['open-to-internet', 'network-access']],
  ['aws ec2 revoke-security-group-ingress --group-id sg-1 --cidr 0.0.0.0/0', ['network-access']],
  [
    'aws iam attach-user-policy --policy-arn arn:aws:iam::aws:policy/AdministratorAccess',
    ['administrator', 'permissions'],
  ],
  ['aws ec2 terminate-instances --instance-ids i-1 i-2 i-3 i-4 i-5', ['many-targets']],
  ['aws ec2 run-instances --count 20', ['bulk-purchase']],
  ['aws ec2 purchase-reserved-instances-offering --instance-count 1', ['prepaid']],
  ['aws logs put-retention-policy --log-group-name app --retention-in-days 1', ['expires-data']],
  ['aws ec2 create-tags --resources i-1 --tags Key=a,Value=b', []],
])('"%s" warns of %j', (command, warnings) => {
  expect(showOperation(command).warnings).toEqual(warnings);
});

test('a policy in a file is searched for warnings, and is not shown', () => {
  const policy = JSON.stringify({ Statement: [{ Sid: 'private-note', Principal: { AWS: '*' } }] }, undefined, 2);
  const shown = showOperation('aws s3api put-bucket-policy --bucket data --policy file://p.json', { 'p.json': policy });

  expect(shown).toEqual({ targets: ['data'], warnings: ['public-acl', 'permissions'], details: [] });
});

test('the count, the type and the code that will run are shown', () => {
  expect(showOperation('aws ec2 run-instances --count 2 --instance-type p5.48xlarge').details).toEqual([
    'count: 2',
    'instance-type: p5.48xlarge',
  ]);
  expect(showOperation(`aws ssm send-command --instance-ids i-1 --parameters 'commands=["reboot"]'`)).toMatchObject({
    warnings: ['runs-code'],
    details: ['parameters: commands=["reboot"]'],
  });
});

test('a rule for the API covers the s3 command that calls it', () => {
  expect(decide('aws s3 rb s3://data', [{ match: 'aws s3api DeleteBucket', decision: 'deny' }])).toBe('deny');
});

test('a rule for an account holds unless the profile names another', () => {
  const rules = [{ match: 'aws *', account: '111122223333', decision: 'deny' }];
  const files = { '.aws/config': '[profile lab]\nsso_account_id = 444455556666\n' };

  expect(decide('aws s3 mb s3://a --profile lab', rules, files)).toBe('ask');
  expect(decide('aws s3 mb s3://a', rules, files)).toBe('deny');
});

test('a rule that allows a command does not allow it with the request printed', () => {
  const rules = [{ match: 'aws s3 *', decision: 'allow' }];

  expect(decide('aws s3 mb s3://a', rules)).toBe('allow');
  expect(decide('aws s3 mb s3://a --debug', rules)).toBe('ask');
});

test('the signer is plain for a profile, and not for keys that the command brings', () => {
  expect(findOne('aws s3 mb s3://a --profile lab').signer).toBe('');
  expect(findOne('AWS_ACCESS_KEY_ID=madeup aws s3 mb s3://a').signer).toBeUndefined();
});

test.each([
  ['.aws/config', '[default]\nregion = eu-west-1\n'],
  ['.openclaw/workspace/policy.json', '{"Statement":[]}'],
])('an approval no longer fits once %s has changed', (name, text) => {
  const options = createHome({ '.openclaw/workspace/policy.json': '{}' });
  const identify = () => fingerprint(classify('aws s3api put-bucket-policy --policy file://policy.json', options));
  const before = identify();
  expect(identify()).toBe(before);

  writeFiles(options.home, { [name]: text });

  expect(identify()).not.toBe(before);
});
