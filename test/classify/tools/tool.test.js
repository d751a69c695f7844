import { describe, expect, test } from 'vitest';
import { createOfflineCheck } from '../../../src/hosts/offline.ts';
import { findInstallation } from '../../../src/hosts/setup.ts';
import { nameOperation } from '../../../src/model/operation.ts';
import { loadSettings } from '../../../src/settings/load.ts';
import { emptyHome } from '../../helpers/classify.js';

const check = (action, settings) =>
  createOfflineCheck(loadSettings(settings), findInstallation({}, emptyHome.home))({ ...action, cwd: emptyHome.cwd });
const use = (name, input = {}, settings = {}) => check({ kind: 'tool', name: `mcp__${name}`, input }, settings);
const summarise = ({ operations }) =>
  operations.map((operation) => `${operation.effect} ${nameOperation(operation)}`).join('; ');

const like = (expected) => (typeof expected === 'string' ? expected : expect.stringMatching(expected));

// The names are those of the servers' own tool lists.
test.each([
  [
    'ali__AlibabaCloud___CallCLI',
    { command: 'aliyun ecs DeleteInstance --InstanceId i-1' },
    'destructive aliyun ecs DeleteInstance',
  ],
  ['ali__AlibabaCloud___CallCLI', { command: 'aliyun ecs DescribeRegions' }, 'read aliyun ecs DescribeRegions'],
  ['ali__AlibabaCloud___GenerateCLICommand', { apiName: 'DeleteInstance' }, ''],
  ['ali__AlibabaCloud___RunScript', { script: 'print(1)' }, 'write aliyun ali RunScript'],
  ['ops__ECS_DeleteInstances', { InstanceId: ['i-1'] }, 'destructive aliyun ecs DeleteInstances'],
  ['ops__OOS_StopRDSInstances', { InstanceIds: ['rm-1'] }, 'write aliyun rds StopDBInstance'],
  ['ops__OSS_DeleteBucket', { BucketName: 'b' }, 'destructive aliyun ossutil api delete-bucket'],
  ['ops__CMS_GetCpuUsageData', {}, 'read aliyun cms GetCpuUsageData'],
  ['ops__CommonAPICaller', { service: 'kms', api: 'GetSecretValue' }, 'secret aliyun kms GetSecretValue'],
  [
    'alibaba-cloud-ops__LOCAL_RunShellScript',
    { script: 'ls; aliyun ecs DeleteDisk' },
    'destructive aliyun ecs DeleteDisk',
  ],
  ['rds-openapi__describe_db_instances', {}, 'read aliyun rds describe-db-instances'],
  ['rds-openapi__modify_security_ips', {}, 'write aliyun rds modify-security-ips'],
  ['any__ack_kubectl', { command: 'delete pod web' }, 'destructive kubectl delete pod'],
  ['any__call_aws', { cli_command: ['aws s3 ls', 'aws s3 rb s3://b'] }, 'read aws s3 ls; destructive aws s3 rb'],
  ['aws-api__suggest_aws_commands', { query: 'aws s3 rb s3://b' }, ''],
  ['awslabs_aws-documentation-mcp-server__recommend', {}, ''],
  ['awslabs_iam-mcp-server__delete_user', { user_name: 'bob' }, 'destructive aws iam delete-user'],
  ['awslabs_iam-mcp-server__create_access_key', {}, 'secret aws iam create-access-key'],
  ['awslabs_eks-mcp-server__manage_eks_stacks', { operation: 'describe' }, 'read aws eks describe-eks-stacks'],
  [
    'awslabs_eks-mcp-server__manage_k8s_resource',
    { operation: 'read', kind: 'Secret', name: 'db' },
    'secret kubectl get secret',
  ],
  [
    'awslabs_ecs-mcp-server__ecs_resource_management',
    { api_operation: 'DeleteService' },
    'destructive aws ecs delete-service',
  ],
  ['awslabs_cloudwatch-mcp-server__analyze_log_group', {}, 'read aws cloudwatch analyze-log-group'],
  [
    'any__run_gcloud_command',
    { args: ['compute', 'instances', 'delete', 'web'] },
    'destructive gcloud compute instances delete',
  ],
  ['gcs__delete_bucket', { bucket_name: 'b' }, 'destructive gcloud storage buckets delete'],
  ['gcs__read_object_content', {}, 'read gcloud storage objects read'],
  ['azure__storage', { command: 'storage_account_get', parameters: {} }, 'read az storage account get'],
  ['azure__sql', { command: 'sql_db_delete', parameters: {} }, 'destructive az sql db delete'],
  ['azure__keyvault_secret_get', {}, 'secret az keyvault secret get'],
  ['azure__sql', { intent: 'remove the database' }, 'write az sql'],
  ['azure__sql', { intent: 'see what there is', learn: true }, 'read az sql list'],
  ['k8s__namespaces_list', {}, 'read kubectl namespaces-list'],
  ['k8s__nodes_stats_summary', {}, 'read kubectl nodes-stats-summary'],
  ['k8s__pods_delete', { name: 'web' }, 'destructive kubectl delete pod'],
  ['k8s__resources_get', { kind: 'Secret', name: 'db' }, 'secret kubectl get secret'],
  [
    'k8s__resources_create_or_update',
    { resource: 'kind: ConfigMap\nmetadata: {name: a}\n' },
    'write kubectl apply configmap',
  ],
  ['k8s__configuration_view', {}, 'secret kubectl config view'],
  ['k8s__helm_uninstall', { name: 'shop' }, 'destructive helm uninstall'],
  ['any__kubectl_generic', { command: 'drain', name: 'node-1' }, /^(?:write|destructive) kubectl drain/],
  ['any__kubectl_delete', { resourceType: 'pod', name: '--help' }, 'destructive kubectl kubectl-delete'],
  ['terraform__search_providers', {}, ''],
  ['terraform__list_runs', {}, 'read terraform list-runs'],
  ['terraform__create_run', { run_type: 'is_destroy' }, 'destructive terraform destroy'],
  ['desktop-commander__start_process', { command: 'kubectl delete ns shop' }, 'destructive kubectl delete namespace'],
  ['notes__create_page', { body: 'aliyun ecs DeleteInstance' }, ''],
  ['snippets__save', { command: 'aliyun ecs DeleteInstance' }, ''],
  ['github__delete_file', { path: 'aws/main.tf' }, ''],
])('%s with %j is: %s', (name, input, expected) => {
  expect(summarise(use(name, input))).toEqual(like(expected));
});

test('one rule covers the CLI and the tool, and the scope is what the call says', () => {
  const settings = { rules: [{ match: 'aliyun ecs Stop*', region: 'cn-beijing', decision: 'deny' }] };
  expect(
    use('ops__OOS_StopInstances', { RegionId: 'cn-beijing', InstanceIds: ['i-1', 'i-2'] }, settings).operations,
  ).toMatchObject([
    {
      decision: 'deny',
      profile: null,
      region: 'cn-beijing',
      targets: ['i-1', 'i-2'],
      via: ['mcp__ops__OOS_StopInstances'],
    },
  ]);
  expect(use('ops__OOS_StopInstances', { RegionId: 'cn-hangzhou' }, settings).decision).toBe('ask');
});

test('settings say which cloud a server belongs to, or that it has none', () => {
  expect(use('prod__delete_cluster').decision).toBe('allow');
  expect(use('prod_eu__delete_cluster', {}, { servers: { 'prod.eu': 'aws' } }).decision).toBe('ask');
  expect(use('aws-quiz__delete_question', {}, { servers: { 'aws-quiz': 'none' } }).decision).toBe('allow');
});

test.each([
  ['ops__OOS_ResetPassword', { Password: 'Zq7xKp2mVt9w' }],
  ['ali__AlibabaCloud___CallCLI', { command: 'aliyun rds ResetAccountPassword --AccountPassword Zq7xKp2mVt9w' }],
])('%s shows no secret', (name, input) => {
  const verdict = use(name, input);
  expect(verdict.decision).toBe('ask');
  expect(JSON.stringify(verdict)).not.toContain('Zq7xKp2mVt9w');
});

describe('through mcporter', () => {
  test.each([
    [`mcporter call aws.call_aws cli_command='aws ec2 delete-vpc --vpc-id v'`, 'destructive aws ec2 delete-vpc'],
    [`npx -y mcporter@latest call 'aws.call_aws(cli_command: "aws ec2 describe-vpcs")'`, 'read aws ec2 describe-vpcs'],
    [`mcporter call --server k8s --tool pods_delete --args '{"name": "web"}'`, 'destructive kubectl delete pod'],
    ['mcporter call k8s pods_delete name:web', 'destructive kubectl delete pod'],
    ['mcporter k8s.pods_delete --grace-period 0', 'destructive kubectl delete pod'],
    [`mcporter call --stdio 'npx kubernetes-mcp-server' pods_delete name=web`, 'destructive kubectl delete pod'],
    ['mcporter call "k8s.$TOOL"', /^unknown kubectl/],
    ['mcporter call k8s.resources_get kind="$KIND" name=db', /^(?:unknown|secret) kubectl/],
    ['mcporter call aws.call_aws --args "$ARGS"', /^unknown aws/],
    ['mcporter call aws.call_aws cli_command=@command.txt', /^unknown aws/],
    ['mcporter call k8s.pods_list_in_namespace namespace="$NS"', 'read kubectl pods-list-in-namespace'],
    ['mcporter list k8s --schema', ''],
    ['mcporter call linear.delete_issue id=1', ''],
  ])('%s is: %s', (command, expected) => {
    expect(summarise(check({ kind: 'shell', command }))).toEqual(like(expected));
  });
});
