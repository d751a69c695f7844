import { describe, expect, test } from 'vitest';
import { assessName } from '../../src/grammar/lexicon.ts';
import { splitName } from '../../src/grammar/names.ts';
import { aliyun } from '../../src/providers/aliyun/grammars.ts';

const names = {
  read: `DescribeDBInstances BatchGetRows PageQueryOrders Describe95Traffic OnsTopicList OnsMessageGetById
    CodeupListRepositories VpcDescribeQuota GetOrder DescribeDeleteProtection CheckAccountDelete PreCheckCreateOrder
    GetPasswordPolicy GetAccessKeyLastUsed ListSecretVersionIds ListTagKeys DescribeKeyPairs CheckToken GetPublicKey
    DescribeWeakPasswords GetDeviceByToken GetCredentialReport ListUsersByMailAndTagName GisQueryDeviceLocation
    OnsGroupSubDetail OnsMessagePageQueryByTopic OnsDLQMessagePageQueryByGroupId`,
  write: `FrobnicateWidget FrobnicateAccessList BatchFrobnicateList ListenerUpdate Getaway GetOrCreateVpc
    CheckAndUpgradeAgent CheckInDevice CheckoutBranch AddWhiteList SkipCheck CreateQuery ExportImage VerifySendMessage
    CreateRelease SetDeleteProtection ModifyAccountPassword RevokeToken OnsTopicCreate RetrieveDomain ReadMessage
    SearchIndexUpdate SlowQueryOptimize TopUpAccount`,
  destructive: `DeleteInstance BatchDeleteDomains OnsTopicDelete ReInitDisk FlushInstance ReleaseEipAddress
    StopAndDeleteJob SearchIndexDelete DeleteAccessKey KillProcess UnInstallAgent`,
  secret: `GetWidgetToken DescribeFleetKubeConfig DescribeClusterV2UserKubeconfig GetUploadCredentials GetTokenList
    GetSecretValue GetPasswordByUser DescribeAppSecretInfo GetTokenV2 ListApiKeys CreateAccessKey AssumeRoleWithOIDC
    GetTokenAndEndpoint GetExportDownloadURL DescribeHostWebShell AccessTokenGet ObtainThing`,
};

describe.each(Object.entries(names))('the effect is %s', (effect, list) => {
  test.each(list.split(/\s+/))('for %s, in PascalCase and kebab-case', (name) => {
    expect(assessName(name, { grammar: aliyun }).effect).toBe(effect);
    expect(assessName(splitName(name).join('-'), { grammar: aliyun }).effect).toBe(effect);
  });
});

test('a name with no letters is a write', () => {
  expect(assessName('删除', { grammar: aliyun }).effect).toBe('write');
});
