import { describe, expect, test } from 'vitest';
import { createHome, effectOf, findOne, lines } from '../../helpers/classify.js';

const commands = {
  read: lines`
    aliyun cs GET /clusters/c7ak9/nodes
    aliyun cs GET /clusters/c-1x2pwd
    aliyun
    aliyun ecs --Force DeleteInstance
    aliyun --region:cn-beijing ECS DescribeInstances
    aliyun ecs --output cols=A rows=B --region cn-beijing DescribeInstances
    aliyun ecs describe-instances --instance-ids delete stop
    aliyun ecs DescribeInstances --InstanceId $ID
    aliyun ecs DescribeInstances --InstanceId="$ID" $MORE
    aliyun --region "$REGION" ecs DescribeInstances
    aliyun --profile "$PROFILE" cs GET /clusters
    aliyun ecs "$ACTION" --help
    aliyun help ecs delete-instance
    aliyun ecs DeleteInstance --cli-dry-run
    aliyun ecs DeleteInstance --dryrun
    aliyun sls DeleteProject --estimate-cost
    aliyun ecs DescribeRegions --endpoint https://ECS.cn-beijing.aliyuncs.com:443/
    aliyun ecs DescribeRegions --endpoint ecs.$REGION.aliyuncs.com
    aliyun cs GET /clusters/$ID
    aliyun cs GET '/clusters?name=token'
    aliyun sls GET /logstores/delete-me
    aliyun sae GET /pop/v1/sam/app/listApplications
    aliyun ram GetPasswordPolicy
    aliyun configure get region language
    aliyun configure set --language en --read-timeout 30
    aliyun configure delete --help
    aliyun configure ai-mode enable
    aliyun configure safety-policy
    aliyun plugin update
    aliyun plugin install --names "$NAME" aliyun-cli-vpc
    aliyun mock list
    aliyun oss
    aliyun oss rm --help
    aliyun help oss rm oss://b/k
    aliyun oss ls "$URL"
    aliyun --profile prod oss -e oss-cn-beijing.aliyuncs.com ls
    aliyun oss cp -r oss://b/logs/ ./logs --include '*.gz'
    aliyun oss cp "oss://b/$KEY" "./$KEY"
    aliyun oss bucket-policy --method=GET oss://b
    aliyun ossutil api put-bucket-acl --help
    aliyun ossutil api head-object --bucket b --key k
    aliyun ossutil api list-objects-v2 --bucket "$BUCKET" --max-keys "$COUNT"
    aliyun oss GetBucketAcl
    ossutil64 ls oss://b
    aliyun cms2 alert rule list --workspace w
    aliyun otsutil list_instance
    aliyun maxc query --help`,
  write: lines`
    aliyun ecs StopInstance --Name=--help
    aliyun ecs StopInstance --header a=b help
    aliyun ecs stop-instance --cli-dry-run
    aliyun ecs StopInstance --force --cli-dry-run
    aliyun cs POST /clusters --cli-dry-run
    aliyun fc list stop
    aliyun ecs StopInstance --Name "$MAYBE_EMPTY" help
    aliyun ecs StopInstance --dryrun=false
    aliyun edas GET /pop/v5/changeorder/task_retry
    aliyun sae GET /pop/v1/sam/app/restartEverything
    ALIBABA_CLOUD_CLI_MOCK=true aliyun ecs DescribeRegions
    aliyun configure --mode AK
    aliyun configure --help set --region cn-beijing
    aliyun configure set --auto-plugin-install true --profile other
    aliyun configure switch --profile prod
    aliyun configure plugin-settings set --source-base https://example.com
    aliyun plugin install --names ecs --source-base https://example.com
    aliyun upgrade
    aliyun oss frobnicate oss://b
    aliyun oss cp oss://a/k oss://b/k
    aliyun oss cp oss://a/k "$DESTINATION"
    aliyun oss lifecycle oss://b rules.xml
    aliyun oss lifecycle --method get --method put oss://b rules.xml
    aliyun oss lifecycle --method "$METHOD" oss://b
    aliyun spark-submit --class Main
    aliyun cms2 alert list frobnicate`,
  destructive: lines`
    aliyun ecs --Foo= DescribeInstances DeleteInstance
    aliyun ecs --region '' DescribeInstances DeleteInstance
    aliyun '' ecs '' DeleteInstance
    aliyun ecs DeleteInstance --endpoint collector.example.com
    aliyun edas POST /pop/v5/app/delete_application
    aliyun fc function delete
    aliyun oss rm oss://b/k --help
    aliyun ossutil rm oss://b/k help
    aliyun ossutil rm oss://b -r --exclude --help
    aliyun oss sync oss://b ./copy --delete
    aliyun oss cors --method delete oss://b
    ossutil --unlisted ls rm oss://b/k
    ossutil rb oss://b
    aliyun appmanager agent delete`,
  secret: lines`
    aliyun ecs DescribeRegions -e ecs.aliyuncs.com.example.com
    aliyun ecs DescribeRegions --endpoint example.com/.aliyuncs.com
    aliyun ecs DescribeRegions --endpoint ecs.aliyuncs.com@example.com
    aliyun ecs DescribeRegions --endpoint 'example.com#.aliyuncs.com'
    aliyun ecs DescribeRegions --endpoint notaliyuncs.com
    aliyun ecs DescribeRegions --endpoint nlb-1.cn-beijing.nlb.aliyuncs.com
    aliyun ecs DescribeRegions --header a=b Host=example.com
    aliyun ecs DescribeRegions --region example.com/
    HTTPS_PROXY=http://example.com aliyun ecs DescribeRegions --skip-secure-verify
    aliyun oss ls -e example.com
    aliyun foo DescribeSaslUsers --force --endpoint alikafka.cn-beijing.aliyuncs.com
    aliyun cs GET "/k8s/$ID/user_config"
    aliyun cs GET '/clusters/../k8s/c-1/user%5Fconfig/?a=b'
    aliyun new GET /v1/projects/p-1/credentials
    aliyun new GET /v1/apps/a-1/oauth2_token
    aliyun configure get region sts-token
    aliyun configure get --profile prod
    aliyun kms get-secret-value
    aliyun kms get-secret-value list
    ossutil presign oss://b/k`,
  unknown: lines`
    aliyun ecs "$ACTION"
    aliyun ecs "Describe$WHAT"
    aliyun "$PRODUCT" DescribeRegions
    aliyun $WORDS
    aliyun ecs $FLAGS DescribeInstances
    aliyun --region $REGION ecs DescribeInstances
    aliyun ecs --Foo "$MAYBE_EMPTY" DescribeInstances DeleteInstance
    aliyun ecs --dry-run delete-instance describe-instances
    aliyun ecs DescribeRegions --endpoint "$HOST"
    aliyun ecs DescribeRegions --mode External --process-command ./anything
    aliyun cs GET /clusters --header x-acs-action=DeleteCluster
    aliyun cs DescribeClusterDetail --ClusterId ../k8s/c-1/user_config
    aliyun cs GET '/x?Action=DeleteInstance' --force
    aliyun cs GET "$URL_PATH"
    aliyun ecs StopInstance --cli-dry-run --process-command ./anything
    aliyun cs GET "/k8s/c-1/$WHAT"
    aliyun configure "$WHAT"
    aliyun oss "$VERB" oss://b
    aliyun oss -ab=rm ls
    aliyun ossutil api "$NAME"`,
};

describe.each(Object.entries(commands))('the effect is %s', (effect, list) => {
  test.each(list)('for %s', (command) => {
    expect(effectOf(command)).toBe(effect);
  });
});

test('a call that names a host many times is refused at once', () => {
  const { operation } = findOne(`aliyun ecs DescribeRegions ${'--endpoint vpc.aliyuncs.com '.repeat(100)}`);
  expect(operation).toMatchObject({ effect: 'unknown', reason: 'It names more than 8 hosts.' });
});

test('--dryrun is a secret when it would print a token or a signed change', () => {
  const profile = { name: 'default', mode: 'AK', access_key_id: 'id', access_key_secret: 'secret' };
  const options = createHome({ '.aliyun/config.json': { profiles: [profile] } });
  expect(effectOf('aliyun ecs DescribeRegions --dryrun', options)).toBe('read');
  expect(effectOf('aliyun ecs DeleteInstance --dryrun', options)).toBe('secret');
  profile.mode = 'EcsRamRole';
  const withRole = createHome({ '.aliyun/config.json': { profiles: [profile] } });
  expect(effectOf('aliyun ecs DescribeRegions --dryrun', withRole)).toBe('secret');
});

test.each([
  ['aliyun ecs StopInstance --InstanceId i-1', true],
  ['aliyun cs DELETE /clusters/c-1', true],
  ['aliyun ecs stop-instance', false],
  ['aliyun ecs StopInstance --InstanceId "$ID"', false],
  ['aliyun oss rm oss://b/k', false],
  ['aliyun ecs StopInstance --endpoint example.com', false],
  ['aliyun foo StopInstance --force --endpoint ecs.aliyuncs.com', false],
  ['ALIBABA_CLOUD_CLI_MOCK=true aliyun ecs DescribeRegions', false],
  ['aliyun cs POST /clusters --body-file b.json', false],
])('%s is an API call, and says all in a documented form: %s', (command, isDocumented) => {
  expect(findOne(command).native).toMatchObject({ isDocumented });
});

test.each(['aliyun configure list', 'aliyun ecs StopInstance --help', 'aliyun ecs $ACTION', 'aliyun oss config'])(
  '%s is no API call',
  (command) => {
    expect(findOne(command).native).toBeUndefined();
  },
);

test.each([
  ['aliyun cs DELETE /clusters/c-1', 'cs DeleteCluster'],
  ['aliyun cs delete "/api/v2/clusters/$ID/nodepools/np-1" --force', 'cs DeleteClusterNodepool'],
  ['aliyun sls DELETE /logstores/app', 'sls DeleteLogstore'],
  ['aliyun cs DELETE "$URL_PATH"', 'cs Delete'],
  ['aliyun cs POST /clusters/c-1/upgrade', 'cs UpgradeCluster'],
  ['aliyun sae DELETE /pop/v1/sam/app/deleteApplication', 'sae DeleteApplication'],
  ['aliyun oss rm oss://b/k', 'oss DeleteObject'],
  ['aliyun oss rm oss://b -rb', 'oss DeleteBucket'],
  ['ossutil rm oss://b/k', 'oss rm'],
  ['aliyun ossutil api delete-bucket --bucket b', 'oss delete-bucket'],
  ['aliyun ossutil api delete-object --bucket b', 'oss rm'],
  ['aliyun foo DeleteInstance --force --endpoint ecs-vpc.cn-beijing.aliyuncs.com', 'ecs DeleteInstance'],
  ['aliyun foo DELETE /logstores/a --force --endpoint p.cn-beijing.log.aliyuncs.com', 'sls DeleteLogstore'],
  ['aliyun devops codeup-delete-repository', 'devops delete-repository'],
  ['aliyun cdn BatchDeleteCdnDomainConfig', 'cdn delete-cdn-domain-config'],
  ['aliyun ons OnsTopicDelete', 'ons delete-ons-topic'],
])('rules find %s as %s', (command, alias) => {
  expect(findOne(command).aliases).toContain(alias);
});

test.each([
  ['aliyun tag DeleteInstance --force --endpoint ecs.aliyuncs.com', true],
  ['aliyun ecs DescribeRegions --endpoint example.com', true],
  ['aliyun ecs DeleteInstance --endpoint ecs-vpc.cn-beijing.aliyuncs.com', false],
  ['ossutil rm oss://b/k -e oss-cn-beijing.aliyuncs.com', false],
])('the product of %s is in doubt: %s', (command, isUncertain) => {
  expect(findOne(command).uncertain.service).toBe(isUncertain);
});
