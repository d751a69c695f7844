import fs from 'node:fs';
import { inspect } from 'node:util';
import { expect, test } from 'vitest';
import { say } from '../../../src/model/reason.ts';
import { findKeySecrets, resolveDefaultIdentity } from '../../../src/providers/aliyun/identity.ts';
import { classify, createHome, emptyHome, findOne, lines } from '../../helpers/classify.js';

const keys = (name) => ({ access_key_id: `${name}-id`, access_key_secret: `${name}-secret` });
const configuration = {
  current: 'dev',
  profiles: [
    { name: 'dev', mode: 'AK', region_id: 'cn-hangzhou', endpoint: 'private.example.com', ...keys('dev') },
    { name: 'prod', mode: 'StsToken', region_id: 'cn-beijing', sts_token: 'prod-token', ...keys('prod') },
    { name: 'role', mode: 'RamRoleArn', region_id: 'cn-shanghai', ...keys('role') },
  ],
};
const options = createHome({ '.aliyun/config.json': configuration });
const variables = { ALIBABA_CLOUD_ACCESS_KEY_ID: 'env-id', ALIBABA_CLOUD_ACCESS_KEY_SECRET: 'env-secret' };
const call = 'aliyun ecs DescribeRegions';

test('the current profile signs, and its endpoint is trusted', () => {
  const finding = findOne(call, { ...options, inheritedEnv: variables });
  const { operation, native, uncertain } = finding;
  expect(operation).toMatchObject({ effect: 'read', profile: 'dev', region: 'cn-hangzhou' });
  expect(native.identity).toMatchObject({ kind: 'key', accessKeyId: 'dev-id' });
  expect(findKeySecrets(native.identity).accessKeySecret).toBe('dev-secret');
  expect(inspect(finding, { depth: null })).not.toContain('dev-secret');
  expect(uncertain).toMatchObject({ profile: false, region: false });
});

test.each([
  [`${call} -p prod`, {}, 'prod-id'],
  [`${call} --profile dev`, { ALIBABA_CLOUD_PROFILE: 'prod' }, 'dev-id'],
  [call, { ALIBABACLOUD_PROFILE: 'prod', ALIBABA_CLOUD_PROFILE: 'dev' }, 'prod-id'],
  [`ALICLOUD_PROFILE=prod ${call}`, { ALICLOUD_PROFILE: 'dev' }, 'prod-id'],
  [`env -u ALICLOUD_PROFILE ${call}`, { ALICLOUD_PROFILE: 'prod' }, 'dev-id'],
  [call, { ...variables, ALIBABA_CLOUD_IGNORE_PROFILE: 'TRUE' }, 'env-id'],
  [call, { ...variables, ALIBABA_CLOUD_IGNORE_PROFILE: 'true' }, 'dev-id'],
  [`${call} --access-key-id flag-id --access-key-secret s`, {}, 'flag-id'],
  [`${call} --config-path ~/.aliyun/config.json`, {}, 'dev-id'],
])('%s with %j signs as %s', (command, inheritedEnv, accessKeyId) => {
  expect(findOne(command, { ...options, inheritedEnv }).native.identity).toMatchObject({ kind: 'key', accessKeyId });
});

test('a token goes with its key, and other modes are left to the CLI', () => {
  expect(findKeySecrets(findOne(`${call} -p prod`, options).native.identity).token).toBe('prod-token');
  expect(findOne(`${call} -p role`, options).native.identity).toEqual({
    kind: 'cli',
    profile: 'role',
    region: 'cn-shanghai',
  });
});

test.each(lines`
  aliyun ecs DescribeRegions --config-path ./other.json
  HOME=/tmp/other aliyun ecs DescribeRegions
  ssh bastion aliyun ecs DescribeRegions
  aliyun ecs DescribeRegions --profile "$PROFILE"
  aliyun ecs DescribeRegions $MORE
  ALIBABA_CLOUD_PROFILE=$PROFILE aliyun ecs DescribeRegions
  aliyun ecs DescribeRegions --mode EcsRamRole --ram-role-name admin
  aliyun configure switch --profile prod && aliyun ecs DescribeRegions
`)('%s has an unknown identity', (command) => {
  const { signer, uncertain } = classify(command, options).findings.at(-1);
  expect(signer).toBeUndefined();
  expect(uncertain.profile).toBe(true);
});

test.each([
  [`${call} --region cn-qingdao`, 'cn-qingdao', false],
  ['aliyun ecs describe-regions --biz-region-id cn-qingdao', 'cn-qingdao', false],
  [`${call} -p prod`, 'cn-beijing', false],
  ['aliyun oss ls -e oss-ap-southeast-1-internal.aliyuncs.com', 'ap-southeast-1', false],
  [`${call} --RegionId cn-qingdao --region cn-beijing`, 'cn-beijing', true],
  [`ALIBABA_CLOUD_IGNORE_PROFILE=TRUE ALIBABA_CLOUD_REGION_ID=cn-beijing ${call}`, 'cn-hangzhou', true],
  [`${call} --RegionId cn-qingdao --endpoint ecs.cn-beijing.aliyuncs.com`, 'cn-beijing', true],
  [`${call} --RegionId "$REGION"`, null, true],
])('%s goes to %s', (command, region, isUncertain) => {
  const { operation, uncertain } = findOne(command, options);
  expect([operation.region, uncertain.region]).toEqual([region, isUncertain]);
});

test('with no file, variables give the key or there is none', () => {
  expect(resolveDefaultIdentity(emptyHome)).toEqual({ kind: 'none' });
  expect(resolveDefaultIdentity({ ...emptyHome, inheritedEnv: variables })).toMatchObject({ accessKeyId: 'env-id' });
});

test('a file with a BOM and CRLF is read, and read again once it changes', () => {
  const saved = createHome({ '.aliyun/config.json': `\uFEFF${JSON.stringify(configuration)}\r\n` });
  expect(resolveDefaultIdentity(saved).profile).toBe('dev');
  fs.writeFileSync(`${saved.home}/.aliyun/config.json`, JSON.stringify({ ...configuration, current: 'prod' }));
  expect(resolveDefaultIdentity(saved).profile).toBe('prod');
});

test.each(['{"profiles": [{"access_key_secret": hunter2hunter2', '[]', '{"profiles": [null]}', ''])(
  'the corrupt file %j is named and never quoted',
  (text) => {
    const corrupt = createHome({ '.aliyun/config.json': text });
    expect(say(resolveDefaultIdentity(corrupt).reason)).toBe(
      `${corrupt.home}/.aliyun/config.json cannot be read as the aliyun CLI's JSON configuration.`,
    );
  },
);
