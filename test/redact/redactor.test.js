import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { classify, createHome, findOne, shownText } from '../helpers/classify.js';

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
