import { expect, test } from 'vitest';
import { check } from '../../../src/index.ts';
import { emptyHome, findOne } from '../../helpers/classify.js';

test.each([
  ['terragrunt run-all apply', { cli: 'terragrunt', service: 'apply', warnings: ['everything'] }],
  ['terragrunt run --all -- destroy -auto-approve', { service: 'destroy', warnings: ['auto-approve', 'everything'] }],
  ['npx aws-cdk@2 deploy --require-approval never', { cli: 'cdk', service: 'deploy', warnings: ['auto-approve'] }],
  ['sls remove --stage live', { cli: 'serverless', service: 'remove', targets: ['live'] }],
  ['pulumi -s live up', { service: 'up', targets: ['live'] }],
  ['eksctl delete cluster -n shop', { service: 'delete', action: 'cluster', targets: ['shop'] }],
  ['rclone sync site oss:bucket', { service: 'sync', action: '', targets: ['site', 'oss:bucket'] }],
])('"%s" is %j', (command, expected) => {
  expect(findOne(command).operation).toMatchObject(expected);
});

test('the "programs" setting replaces a built-in list', () => {
  const options = {
    home: emptyHome.home,
    inheritedEnv: {},
    settings: { programs: { skaffold: { reads: ['build'] } } },
  };

  expect(check('skaffold build', options).decision).toBe('allow');
  expect(check('skaffold render', options).decision).toBe('ask');
});
