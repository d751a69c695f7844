import { expect, test } from 'vitest';
import { effectOf, lines } from '../../helpers/classify.js';

test.each(lines`
  eas ListServices
  eas list-groups
  eas GET /api/v2/services
  eas GET /api/v2/resources/cn-shanghai/eas-r-1/services
  eas GET /api/v2/benchmark-tasks/cn-shanghai/load
  cms DescribeSiteMonitorList
  eventbridge ListEventStreamings
  sae DescribeApplicationConfig --AppId a
  sae GET /pop/v1/sam/app/describeApplicationConfig
  searchengine GET /openapi/ha3/instances/ha-1/indexes
  vpc DescribeBgpPeers
  vpc describe-customer-gateways
  vs DescribeDevices
`)('the answer to %s holds a credential', (words) => {
  expect(effectOf(`aliyun ${words}`)).toBe('secret');
});

test.each(lines`
  eas ListServiceInstances
  eas GET /api/v2/resources
  eas GET /api/v2/services/cn-shanghai/a/logs
  cms DescribeSiteMonitorData
  cs DescribeClusterNodePools
  fc ListServices
  nas DescribeFileSystems
  sae DescribeJobStatus
  vpc DescribeBgpNetworks
`)('%s is a read', (words) => {
  expect(effectOf(`aliyun ${words}`)).toBe('read');
});
