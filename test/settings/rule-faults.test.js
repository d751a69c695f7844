import { expect, test } from 'vitest';
import { hostClis } from '../../src/hosts/setup.ts';
import { loadSettings } from '../../src/settings/load.ts';

const load = (rule) => loadSettings({ rules: [{ match: 'aliyun', decision: 'deny', ...rule }] }, { hosts: hostClis });

test.each([
  [
    { match: 'aliyum ecs' },
    'rules[0] can never apply: in "aliyum ecs", the first word must be the CLI. Did you mean "aliyun"?',
  ],
  [{ match: 'ecs DeleteInstance' }, 'the first word must be the CLI'],
  [{ match: 'aliyun:ecs:Delete*' }, 'the first word must be the CLI'],
  [{ match: 'aliyun Delete*' }, 'Did you mean "aliyun * Delete*"?'],
  [{ match: 'aliyun delete-instance' }, 'the second word must be the service'],
  [{ match: 'aliyun ecs DeleteInstance i-1' }, 'too many words'],
  [{ match: 'aliyun ecs DeleteInstance *' }, 'too many words'],
  [{ match: 'aliyun ecs Delete* Release*' }, 'too many words'],
  [{ match: 'aliyun cs DELETE /clusters extra' }, 'expected "CLI service action"'],
  [{ match: 'aliyun cs /clusters/*' }, 'expected "CLI service action"'],
  [{ match: 'aliyun oss rm oss://bucket' }, 'Put targets under "arguments"'],
  [{ match: 'aliyun ecs Delete.*' }, 'only *, ? and {a,b}'],
  [{ match: 'aliyun ecs (Delete|Release)*' }, 'only *, ? and {a,b}'],
  [{ match: 'aliyun ecs {Delete,Release*' }, 'only *, ? and {a,b}'],
  [{ match: 'aliyun ecs DeleteInstance --Force' }, 'a flag is not part of the name'],
  [{ match: `aliyun ecs ${'{a,b}'.repeat(40)}` }, 'more than 256 alternatives'],
  [{ match: ' ' }, 'rules[0].match: expected text that is not empty'],
  [{ match: 'file', profile: 'prod' }, 'no operation of file has a profile'],
  [{ match: 'openclaw approvals', decision: 'allow' }, 'can only ask or deny'],
  [
    { effect: ['write', 'unknown'], decision: 'allow' },
    'only a rule for a trusted script can allow an unknown operation',
  ],
  [{ effect: 'delete' }, 'rules[0].effect: expected one of'],
  [{ profile: [] }, 'rules[0].profile: expected at least one item'],
  [{ profile: '!dev' }, 'its profile "!dev" is not one name or glob'],
  [{ region: 'cn-beijing, cn-shanghai' }, 'Use a list for several'],
  [{ arguments: { InstanceId: '^i-prod' } }, 'globs, not regular expressions'],
  [{ agentId: 'main' }, 'Did you mean "agent"?'],
  [{ arguments: ['--force'] }, 'rules[0].arguments: expected an object'],
  [{ arguments: { '--Force=true': '*' } }, 'must be the name of a flag'],
  [{ arguments: { '--profile': 'prod' } }, 'Use the "profile" key'],
])('refuses the rule %j', (rule, message) => {
  expect(() => load(rule)).toThrow(message);
});

test('never repeats a flag or its value from a faulty rule', () => {
  expect(() => load({ match: 'aliyun ecs ResetPassword --Password hunter2' })).toThrow(/^(?!.*hunter2)/);
});

test.each([
  '*',
  'ALIYUN  ResourceManager',
  'aliyun r-kvstore delete-*',
  'aliyun cs DELETE',
  'aliyun cs DELETE *',
  'aliyun cs Delete /clusters/*',
  'aliyun cs * /clusters/c-1.a/*',
  'aliyun cs {PUT,POST} /clusters/*',
  'aliyun configure safety-policy disable',
  'aliyun list-supported-pricing-apis',
  'openclaw config set',
  'shell',
])('accepts the match "%s"', (match) => {
  expect(load({ match }).rules).toHaveLength(1);
});
