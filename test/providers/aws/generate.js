import * as fc from 'fast-check';

// Each is a command, then its flags and operands, with "|" between them.
const commands = (instance) => [
  's3 ls|s3://data|--recursive',
  's3 cp|s3://data/a.txt|-',
  's3 cp|s3://data/a.txt|copy.txt',
  's3 cp|s3://data/a.txt|~/.aws/config',
  's3 cp|site/index.html|s3://data/new.txt',
  's3 cp|s3://data/a.txt|s3://empty/',
  's3 mv|s3://data/a.txt|moved.txt',
  's3 rm|s3://data/a.txt',
  's3 rm|s3://data|--recursive|--exclude help',
  's3 sync|site|s3://data|--delete',
  's3 sync|s3://data|mirror',
  's3 mb|s3://fresh',
  's3 rb|s3://empty|--force',
  's3 presign|s3://data/a.txt',
  's3api list-objects-v2|--bucket data|--max-items 1',
  's3api head-bucket|--bucket file://name.txt',
  's3api head-bucket|--bucket file://~/.aws/credentials',
  's3api get-object|--bucket data|--key a.txt|out.txt',
  's3api get-object|--bucket data|--key a.txt|../.aws/credentials',
  's3api delete-object|--bucket data|--key help',
  's3api delete-bucket|--bucket empty',
  's3api wait bucket-exists|--bucket data',
  `ec2 describe-instances|--instance-ids ${instance}`,
  'ec2 describe-instances|--instance-ids file://~/.aws/credentials',
  'ec2 describe-instances|--filters Name@=file://../.aws/credentials,Values=a',
  `ec2 describe-instance-attribute|--instance-id ${instance}|--attribute instanceType`,
  `ec2 describe-instance-attribute|--instance-id ${instance}|--attribute userData`,
  `ec2 describe-instance-attribute|--instance-id ${instance}|--attribute file://attribute.txt`,
  `ec2 terminate-instances|--instance-ids ${instance}`,
  `ec2 stop-instances|--cli-input-json '{"InstanceIds":["${instance}"],"DryRun":false}'`,
  `ec2 create-tags|--resources ${instance}|--tags Key=a,Value=b`,
  'ec2 create-volume|--size 1|--availability-zone us-east-1a',
  'ec2 create-key-pair|--key-name help',
  'ssm get-parameter|--name /app/db',
  'ssm get-parameters|--names /plain /app/db',
  'ssm get-parameters-by-path|--path /app|--recursive',
  'ssm get-parameter-history|--name /app/db',
  'ssm get-parameter|--cli-input-json file://decrypt.json',
  'ssm get-parameter|--cli-input-json file://plain.json',
  'ssm get-parameter|--cli-input-yaml file://decrypt.yaml',
  `ssm get-parameter|--cli-input-json '{"Name":"/app/db","WithDecryption":true}'`,
  'ssm get-plain|--name /app/db',
  'ssm put-parameter|--name /plain|--value help|--overwrite',
  'ssm delete-parameter|--name /plain',
  'secretsmanager list-secrets',
  'secretsmanager describe-secret|--secret-id db',
  'secretsmanager get-secret-value|--secret-id db',
  'secretsmanager batch-get-secret-value|--secret-id-list db',
  'secretsmanager delete-secret|--secret-id db',
  'iam list-access-keys|--user-name bob',
  'iam create-access-key|--user-name bob',
  'iam delete-user|--user-name bob',
  'sqs get-queue-url|--queue-name jobs',
  'sqs receive-message|--queue-url jobs',
  'sqs purge-queue|--queue-url jobs',
  'sts get-caller-identity',
  'configure list',
  'configure get|region',
  'configure get|aws_secret_access_key',
  'configure get|prod.aws_session_token',
  'configure get|cli_user.aws_secret_access_key',
  'configure set|region|eu-west-1',
  'configure export-credentials',
  'whoami',
  'tidy',
  'list-keys',
];

const harmless = [
  '--profile prod',
  '--region us-east-1',
  '--output json',
  '--query @',
  '--no-cli-pager',
  '--no-paginate',
];
const deciding = [
  '--dry-run',
  '--no-dry-run',
  '--dryrun',
  '--with-decryption',
  '--no-with-decryption',
  '--debug',
  'help',
];
const others = ['--generate-cli-skeleton', '--generate-cli-skeleton output', '--version', '--help', '--', '--exclude'];
const prefixes = ['', '', '', 'AWS_PROFILE=prod ', 'AWS_REGION=us-east-1 ', 'env AWS_DEFAULT_OUTPUT=json '];

/** Command lines for aws: reads, changes and secrets, with flags added, moved, cut short and joined to their values. */
export function generateLines(instance) {
  const spelling = fc.record({
    cut: fc.constantFrom(0, 0, 0, 1, 3),
    joined: fc.boolean(),
    place: fc.oneof(fc.nat(5), fc.constant(9)),
  });
  return fc
    .tuple(
      fc.constantFrom(...prefixes),
      fc.constantFrom(...commands(instance)),
      fc.array(fc.constantFrom(...harmless, ...harmless, ...deciding, ...deciding, ...others), { maxLength: 2 }),
      fc.array(spelling, { minLength: 8, maxLength: 8 }),
    )
    .map(([prefix, command, added, spellings]) => {
      const [name, ...own] = command.split('|');
      const words = name.split(' ');
      for (const [index, part] of [...own, ...added].entries()) {
        const isOperand = index < own.length && !part.startsWith('--');
        words.splice(isOperand ? words.length : spellings[index].place, 0, spell(part, spellings[index]));
      }

      return `${prefix}aws ${words.join(' ')}`;
    });
}

function spell(part, { cut, joined }) {
  const [flag, ...values] = part.split(' ');
  if (!/^--\w/.test(flag)) {
    return part;
  }

  const name = flag.slice(0, Math.max(flag.length - cut, 5));
  return joined && values.length === 1 ? `${name}=${values[0]}` : [name, ...values].join(' ');
}
