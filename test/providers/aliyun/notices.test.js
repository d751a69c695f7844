import { expect, test } from 'vitest';
import { findOne } from '../../helpers/classify.js';

test.each([
  ['aliyun ecs DeleteDisk --RegionId cn-beijing --InstanceId i-1 --DiskId d-1', ['d-1', 'i-1']],
  [`aliyun ecs DeleteInstances --InstanceIds '["i-1", "i-2"]'`, ['i-1', 'i-2']],
  ['aliyun ecs delete-instances --instance-id i-1 i-2 --force true', ['i-1', 'i-2']],
  ['aliyun ecs StopInstances --InstanceId.1 i-1 --InstanceId.2 "$ID" --access-key-id LTAI1', ['i-1', '$ID']],
  ['aliyun ram DeleteAccessKey --UserAccessKeyId LTAI1', ['LTAI1']],
  ['aliyun cs DELETE /clusters/c-1', ['/clusters/c-1']],
  ['aliyun oss cp a.txt oss://b/k', ['oss://b/k']],
  ['aliyun ossutil api delete-object --bucket b --key k', ['b', 'k']],
  ['aliyun ecs DescribeRegions --endpoint example.com', ['example.com']],
  ['aliyun configure delete --profile prod', ['prod']],
])('%s acts on %j', (command, targets) => {
  expect(findOne(command).operation.targets).toEqual(targets);
});

test.each([
  ['aliyun oss rm oss://b/logs/ -rf', ['recursive', 'forced']],
  ['aliyun ecs DeleteInstance --Force true', ['forced']],
  ['aliyun ecs delete-instance --force true', ['forced']],
  ['aliyun ecs DeleteInstance --Force false', []],
  ['aliyun ecs DeleteInstance --force', []],
  ['xargs -n1 aliyun ecs DeleteInstance --InstanceId', ['many-targets']],
  [`aliyun ecs StopInstances --InstanceIds '["a","b","c","d","e"]'`, ['many-targets']],
  ['aliyun ecs AuthorizeSecurityGroup --Permissions.1.SourceCidrIp 0.0.0.0/0', ['open-to-internet']],
  ['aliyun rds ModifySecurityIps --SecurityIps 10.0.0.1,0.0.0.0/0', ['open-to-internet']],
  ['aliyun ecs RevokeSecurityGroup --SourceCidrIp 0.0.0.0/0', []],
  ['aliyun oss set-acl oss://b public-read -b', ['public-acl']],
  ['aliyun ram AttachPolicyToUser --PolicyName AdministratorAccess', ['administrator']],
  [`aliyun ram CreatePolicy --PolicyDocument '{"Statement": [{"Action": "*"}]}'`, ['administrator']],
  ['aliyun ecs DescribeSecurityGroups --Cidr 0.0.0.0/0', []],
])('%s warns of %j', (command, warnings) => {
  expect(findOne(command).operation.warnings).toEqual(warnings);
});
