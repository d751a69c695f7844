import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { Redactor } from '../../src/redact/redactor.ts';
import { analyze } from '../../src/shell/analyze.ts';
import { classify, createHome, findOne, lines, shownText } from '../helpers/classify.js';

const call = 'aliyun ecs ModifyInstanceAttribute';

test.each([
  [`${call} --Password a --InstanceName a-banana`, `${call} --Password REDACTED --InstanceName a-banana`],
  [`${call} --password=a --HostName=a`, `${call} --password=REDACTED --HostName=a`],
  [`p=a; ${call} --Password "$p"`, `p=REDACTED; ${call} --Password "$p"`],
  [`${call} --Password '' abc`, `${call} --Password '' REDACTED`],
  [`${call} --Password "$(cat file)"`, `${call} --Password "$(cat file)"`],
  [`${call} --Password "$(echo abc)" -q`, `${call} --Password REDACTED -q`],
  [`${call} --header X-Key=abc Accept=json`, `${call} --header X-Key=REDACTED Accept=json`],
  [`${call} # password: abc`, `${call} # password: REDACTED`],
  [`${call} --Password abc (`, `${call} --Password REDACTED (`],
  [
    'aliyun oos CreateSecretParameter --Name db --Value abc',
    'aliyun oos CreateSecretParameter --Name db --Value REDACTED',
  ],
  ['mysql -uroot -pabc; mkdir -p abc', 'mysql -uroot -pREDACTED; mkdir -p abc'],
  [`${call} --ClientToken abcdefgh --SecretName db`, `${call} --ClientToken abcdefgh --SecretName db`],
])('%s is shown as %s', (command, shown) => {
  expect(classify(command).command).toBe(shown);
});

test('an operation inside a secret value is still listed and shown', () => {
  const { findings, command } = classify(`${call} --Password "$(aliyun ecs DeleteInstance --InstanceId i-1)"`);
  expect(findings.map(({ operation }) => operation.command).toSorted()).toEqual([
    'aliyun ecs DeleteInstance --InstanceId i-1',
    `${call} --Password REDACTED`,
  ]);
  expect(command).toContain('aliyun ecs DeleteInstance --InstanceId i-1');
});

test.each([
  'aliyun ecs DeleteInstance --InstanceId i-1 --Password DeleteInstance',
  'TOKEN=aliyun; aliyun ecs DeleteInstance --InstanceId i-1',
  `echo "password='"; aliyun ecs DeleteInstance --InstanceId i-1; echo "'"`,
  `bash -c 'aliyun ecs DeleteInstance --InstanceId i-1 --Password a"b"c'`,
])('%s cannot hide its operation', (command) => {
  const classification = classify(command);
  expect(classification.findings[0].operation).toMatchObject({ action: 'DeleteInstance', targets: ['i-1'] });
  expect(classification.findings[0].operation.command).toContain('aliyun ecs DeleteInstance --InstanceId i-1');
  expect(classification.command).toContain('aliyun ecs DeleteInstance --InstanceId i-1');
});

test("secrets in a script or in the call's variables are masked", () => {
  const options = createHome({ '.openclaw/workspace/job.sh': `${call} --Password hunter2 --Description "$API_TOKEN"` });
  const { operation } = findOne('bash job.sh', { ...options, env: { API_TOKEN: 'abcdefgh' } });
  expect(operation.command).toBe(`${call} --Password REDACTED --Description REDACTED`);
});

test('a masked region counts as unknown, so that a rule on it still holds', () => {
  const { operation, uncertain } = findOne('TOKEN=cn-beijing aliyun ecs DeleteInstance --region cn-beijing');
  expect([operation.region, uncertain.region]).toEqual(['REDACTED', true]);
});

test.each([
  `p='abc Zq7x'; ${call} --Password $p`,
  `p=Zq7x; cat > body.json <<EOF\n{"password":"$p"}\nEOF`,
  `p=$(openssl passwd -6 Zq7x); ${call} --Password "$p"`,
  `aliyun cs POST /a --body "$(jq -n --arg password Zq7x '{a: $password}')"`,
  'aliyun ros CreateStack --Parameters.1.ParameterValue Zq7x --Parameters.1.ParameterKey DbPassword',
  'aliyun ros create-stack --parameters ParameterKey=DbPassword ParameterValue=Zq7x',
  `aliyun sae CreateApplication --Envs '[{"value":"Zq7x","name":"DB_PASSWORD"}]'`,
  `OSSUTIL_CONFIG_VALUE=Zq7x ${call}`,
  'echo Zq7x | docker login --password-stdin',
  `echo Zq7x | xargs ${call} --Password`,
])('%s hides its secret', (command) => {
  expect(shownText(classify(command))).not.toContain('Zq7x');
});

const singleQuoted = (text) => `'${text.replaceAll("'", `'\\''`)}'`;
const doubleQuoted = (text) => `"${text.replaceAll(/["$`\\]/g, '\\$&')}"`;
const escaped = (text) => text.replaceAll(/\W/g, '\\$&');
const spliced = (text) => singleQuoted(text.slice(0, 5)) + doubleQuoted(text.slice(5));

const flag = fc.constantFrom('--Password', '--account-password', '--Db.1.Password', '--access-key-secret', '--AuthKey');
const placements = [
  (name, secret, quote) => `${call} ${name} ${quote(secret)} --InstanceId i-1`,
  (name, secret, quote) => `${call} ${name}=${quote(secret)}`,
  (name, secret, quote) => `${call} ${quote(`${name}:${secret}`)}`,
  (name, secret, quote) => `${call} ${name} \\\n  ${quote(secret)}`,
  (name, secret, quote) => `${call} ${name} ${quote(secret)}"$UNKNOWN"`,
  (name, secret, quote) => `a=${quote(secret)}; b="$a"; ${call} ${name} "$b" --InstanceName "x-$a"`,
  (name, secret, quote) => `for a in ${quote(secret)}; do ${call} ${name} "$a"; done`,
  (name, secret, quote) => `f() { ${call} ${name}="$1"; }; f ${quote(secret)}`,
  (name, secret, quote) => `words=(${name} ${quote(secret)}); ${call} "\${words[@]}"`,
  (name, secret, quote) => `${call} ${name} "\${UNKNOWN:-$(echo ${quote(secret)})}"`,
  (name, secret, quote) => `a=$(echo ${quote(secret)} | base64); ${call} ${name} "$a"`,
  (_, secret, quote) => `ALIBABA_CLOUD_ACCESS_KEY_SECRET=${quote(secret)} ${call}`,
  (_, secret, quote) => `export MY_TOKEN=${quote(secret)}; aliyun "$MY_TOKEN" "$MY_TOKEN" --profile "$MY_TOKEN"`,
  (_, secret, quote) => `env DB_PASSWORD=${quote(secret)} ${call}`,
  (_, secret, quote) => `aliyun oss rm oss://b/k -k ${quote(secret)}`,
  (_, secret, quote) => `aliyun cs POST /clusters --body ${quote(JSON.stringify({ a: { login_password: secret } }))}`,
  (_, secret, quote) => `body=${quote(JSON.stringify({ password: secret }))}; aliyun cs POST /a --body "$body"`,
  (_, secret, quote) => `openclaw config set gateway.auth.token ${quote(secret)}`,
  (_, secret) => `cat > body.json <<'EOF'\n${JSON.stringify({ password: secret }, undefined, 2)}\nEOF\n${call}`,
  (name, secret, quote) => `python3 -c ${quote(`run(${JSON.stringify(['aliyun', 'ecs', 'Stop', name, secret])})`)}`,
];
const surroundings = [
  (command) => command,
  (command) => `cd /tmp && ${command}\necho done`,
  (command) => `bash -c ${singleQuoted(command)}`,
  (command) => `sudo sh -c ${doubleQuoted(command)}`,
  (command) => `eval ${doubleQuoted(command)}`,
  (command) => `ssh bastion ${singleQuoted(command)}`,
  (command) => `bash <<'END'\n${command}\nEND`,
];

test('a planted secret never comes out', async () => {
  const middle = fc.string({ unit: fc.constantFrom(...'a9 !"#$%&\'()*+,-./:;<=>?@[\\]^_`{|}~密'), maxLength: 6 });
  const quoting = fc.constantFrom(singleQuoted, doubleQuoted, escaped, spliced);
  const forms = [fc.constantFrom(...placements), fc.constantFrom(...surroundings), quoting, flag, middle];
  await fc.assert(
    fc.property(...forms, (place, surround, quote, name, between) => {
      const command = surround(place(name, `Zq7x${between}Wv3k`, quote));
      expect(shownText(classify(command)), command).not.toMatch(/Zq7x|Wv3k/);
    }),
    { seed: 4, numRuns: 3000 },
  );
});

test.each(lines`
  aliyun ecs TagResources --ResourceId.1 i-bp1a2b3c4d5e6f7g8h9i --Tag.1.Key cost-center --Tag.1.Value Team2024Blue
  aliyun ecs RunInstances --KeyPairName Deploy2024Key --KMSKeyId 0e478b7a-4262-4802-b8cb-00d3fb40826d
  aliyun ecs RunInstances --ClientToken u8Jd2LqA0xTn5Bv7 --InstanceName MyWebServer2024Prod
  aliyun ecs RunInstances --UserData 'yum install -y nginx'
  aliyun ecs RunCommand --CommandContent c3lzdGVtY3RsIHJlc3RhcnQgbmdpbng= --ContentEncoding Base64
  aliyun ecs RunCommand --CommandContent 'docker run --name mysql -p 3306:3306 mysql; mkdir -p /srv/app'
  aliyun ram DeleteAccessKey --UserAccessKeyId LTAI5tQ8zXk2Lm9PwVb3Hc7d --UserName deploy
  aliyun vpc DeleteIpv6EgressOnlyRule --Ipv6EgressOnlyRuleId r-1
  aliyun oss rm oss://demo/uploads/u8Jd2LqA0xTn5Bv7.jpg
  aliyun ossutil api delete-object --bucket demo --key reports/Q1-2024.csv
  OSS_KEY=backups/db.tar.gz; aliyun oss rm "oss://demo/$OSS_KEY"
  OSS_KEY=latest; aliyun oss rm "oss://demo/$OSS_KEY"
  SSH_KEY=~/.ssh/id_ed25519 PARTITION_KEY=user CACHE_KEY=v2 aliyun ecs StopInstance
  aws secretsmanager delete-secret --secret-id arn:aws:secretsmanager:us-east-1:111122223333:secret:prod/db-AbC1dE
  aws ec2 create-tags --resources i-1 --tags Key=Name,Value=web Key=env,Value=prod
  aws s3api delete-object --bucket b --key Report2024.pdf --version-id 3HL4kqtJlcpXroDTDmJ
  aws ssm put-parameter --name /app/colour --type String --value blue
  aws secretsmanager create-secret --name a --secret-string file://secret.json
  aws ec2 run-instances --key-name deploy --user-data file://boot.sh
  aws dynamodb delete-item --table-name t --key '{"id":{"S":"42"}}'
  gcloud kms keys versions destroy 1 --key signing --keyring main
  az deployment group create -g web -p main.bicepparam
  az keyvault secret delete --vault-name v --name db-password
  kubectl delete secret db-password api-token
  kubectl create configmap c --from-literal=mode=fast
  kubectl taint nodes n1 key=value:NoSchedule
  terraform init -backend-config=key=prod/terraform.tfstate
  git checkout 9f86d081884c7d659a2feaa0c55ad015a3bf4f1b; echo done > tokens.log.d/a
`)('%s stays readable', (command) => {
  const classification = classify(command);
  expect(classification.command).toBe(command);
  expect(shownText(classification)).not.toContain('REDACTED');
});

test('a secret in a list hides nothing after it', () => {
  expect(classify('helm upgrade a b --set db.password=abc,replicas=0').command).toBe(
    'helm upgrade a b --set db.password=REDACTED,replicas=0',
  );
});

test('a value from .env is shown only where it names the operation, its scope or its target', () => {
  const options = createHome({
    '.openclaw/workspace/.env':
      '\uFEFFACTION=StopInstance\nID=i-123456\nZONE=cn-beijing\nNOTE=abc\nURL="db.internal"\n',
  });
  const command = '. ./.env; aliyun ecs $ACTION --InstanceId $ID --region $ZONE --Note $NOTE --Other a/$URL/b';
  expect(findOne(command, options).operation.command).toBe(
    'aliyun ecs StopInstance --InstanceId i-123456 --region cn-beijing --Note REDACTED --Other a/REDACTED/b',
  );
});

test('a word that the agent typed stays readable, although .env has it too', () => {
  const options = createHome({ '.openclaw/workspace/.env': 'STAGE=production\n' });
  expect(findOne(`. ./.env; ${call} --Description production`, options).operation.command).toContain('production');
});

test("a script's own constants stay readable", () => {
  const options = createHome({
    '.openclaw/workspace/job.sh': 'TYPE=ecs.g6.large\naliyun ecs RunInstances --InstanceType $TYPE',
  });
  expect(findOne('sh job.sh', options).operation.command).toContain('ecs.g6.large');
});

test("any number of the machine's credentials are masked, also in Base64 and in data", () => {
  const credentials = Array.from({ length: 500 }, (_, index) => `plain-${index}-value`);
  const encoded = Buffer.from(`connect ${credentials[7]}`).toString('base64');
  const command = `tool ${encoded} ${credentials.join(' ')}`;
  const redactor = new Redactor(command, analyze(command, { guarded: [] }), [], credentials);
  expect(redactor.command()).toBe(`tool${' REDACTED'.repeat(501)}`);
  expect(redactor.value({ note: ['a plain-499-value'] })).toEqual({ note: ['a REDACTED'] });
});

test.each(['utf8', 'base64'])('a script in %s is shown as text, masked by what flows where', (encoding) => {
  const text = Buffer.from('a=abc; b=def; mysql -p"$a" "$b"').toString(encoding);
  const redactor = new Redactor('', analyze('', { guarded: [] }), []);
  expect(redactor.script({ text, value: text, spans: [] })).toBe('a=REDACTED; b=def; mysql -p"$a" "$b"');
});
