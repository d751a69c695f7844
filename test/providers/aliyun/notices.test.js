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
  ['aliyun ecs AuthorizeSecurityGroup --Permissions.1.SourceCidrIp 0.0.0.0/0', ['open-to-internet', 'network-access']],
  ['aliyun rds ModifySecurityIps --SecurityIps 10.0.0.1,0.0.0.0/0', ['open-to-internet', 'network-access']],
  ['aliyun ecs RevokeSecurityGroup --SourceCidrIp 0.0.0.0/0', ['network-access']],
  ['aliyun oss set-acl oss://b public-read -b', ['public-acl', 'permissions']],
  ['aliyun ram AttachPolicyToUser --PolicyName AdministratorAccess', ['administrator', 'permissions']],
  [`aliyun ram CreatePolicy --PolicyDocument '{"Statement": [{"Action": "*"}]}'`, ['administrator', 'permissions']],
  ['aliyun ecs DescribeSecurityGroups --Cidr 0.0.0.0/0', []],
  ['aliyun ecs StopInstance --InstanceId i-1 --ForceStop true', ['forced']],
  ['aliyun ecs StopInstance --InstanceId i-1', []],
  ["aliyun ecs RunCommand --CommandContent 'df -h' --InstanceId.1 i-1", ['runs-code']],
  ['aliyun ecs invoke-command --command-id c-1', ['runs-code']],
  ['aliyun ecs ModifyInstanceAttribute --UserData ZGY=', ['runs-code']],
  ['aliyun ecs ModifyInstanceAttribute --InstanceName web', []],
  ['aliyun rds GrantAccountPrivilege --AccountName app', ['permissions']],
  ['aliyun ram AddUserToGroup --UserName bob --GroupName ops', ['permissions']],
  ['aliyun rds AllocateInstancePublicConnection --DBInstanceId rm-1', ['network-access']],
  ['aliyun oss lifecycle --method put oss://b rules.xml', ['expires-data']],
  ['aliyun rds ModifyBackupPolicy --BackupRetentionPeriod 1', ['expires-data']],
  ['aliyun ecs ModifyInstanceAutoReleaseTime --AutoReleaseTime 2030-01-01T00:00:00Z', ['expires-data']],
  ['aliyun alidns UpdateDomainRecord --RecordId 1 --TTL 600', []],
  ['aliyun ecs RunInstances --Amount 100 --InstanceChargeType PrePaid', ['bulk-purchase', 'prepaid']],
  ['aliyun ecs RunInstances --Amount "$N"', ['bulk-purchase']],
  ['aliyun ecs RunInstances --Amount 1 --InstanceChargeType PostPaid', []],
  ['aliyun ecs RenewInstance --InstanceId i-1 --Period 12', ['prepaid']],
])('%s warns of %j', (command, warnings) => {
  expect(findOne(command).operation.warnings).toEqual(warnings);
});
