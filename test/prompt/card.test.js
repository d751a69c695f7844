import * as fc from 'fast-check';
import { quote } from 'shell-quote';
import { expect, test } from 'vitest';
import { createPolicy } from '../../src/policy/policy.ts';
import { toCard } from '../../src/prompt/card.ts';
import { linkMessage } from '../../src/prompt/messages.ts';
import { words } from '../../src/prompt/words.ts';
import { loadSettings } from '../../src/settings/load.ts';
import { classify } from '../helpers/classify.js';

const policy = createPolicy(loadSettings());

function toRequest(command, advice = []) {
  const { rulings, classification } = policy.judge(classify(command));
  return { toolName: 'exec', command: classification.command, rulings, advice };
}

const DELETE = 'aliyun ecs DeleteInstance --InstanceId i-1 --profile prod --region cn-beijing';

test('a card names the operation, its target, profile and region', () => {
  expect(toCard(toRequest(DELETE), words.en)).toEqual({
    title: 'Destructive: `aliyun ecs DeleteInstance i-1`',
    description: `Destructive: \`aliyun ecs DeleteInstance\`\nTarget: \`i-1\`\nProfile: \`prod\` · Region: \`cn-beijing\`\nCommand: \`${DELETE}\``,
    severity: 'critical',
  });
});

test('a card speaks Chinese', () => {
  expect(toCard(toRequest('aliyun oss rm oss://demo/logs -r -f'), words.zh).description).toMatch(
    /^破坏性操作：`aliyun oss rm`\n目标：`oss:\/\/demo\/logs`\n注意：.*递归执行/,
  );
});

test('the riskiest operation leads however many others come first, and the card says what it left out', () => {
  const reads = Array.from({ length: 200 }, (_, page) => `aliyun ecs DescribeInstances --PageNumber ${page}`);
  const writes = Array.from({ length: 30 }, (_, index) => `aliyun ecs StopInstance --InstanceId i-stop${index}`);
  const { title, description, detail } = toCard(toRequest([...reads, ...writes, DELETE].join('\n')), words.en);
  expect(title).toContain('DeleteInstance i-1');
  expect(description).toMatch(/^Destructive.*i-1.*prod.*cn-beijing.*\+\d+ more, 200 reads.*\(Shortened/s);
  expect(description).toContain(`Call: \`${DELETE.slice(0, 40)}`);
  expect(detail).toContain('i-stop29');
});

test.each([
  ['webchat', '[Review and approve](https://approve.example/a%281%29?id=1&b=2)'],
  ['feishu', '[Review and approve](https://approve.example/a%281%29?id=1&b=2)'],
  [
    'dingtalk-connector',
    '(dingtalk://dingtalkclient/page/link?url=https%3A%2F%2Fapprove.example%2Fa%25281%2529%3Fid%3D1%26b%3D2&pc_slide=true)',
  ],
  ['irc', 'Review and approve: https://approve.example/a%281%29?id=1&b=2'],
])('the link has the form that %s opens', (channel, link) => {
  expect(
    linkMessage(toRequest(DELETE), 'https://approve.example/a(1)?id=1&b=2', 600, { words: words.en, channel }),
  ).toContain(link);
});

const hostile = fc
  .array(
    fc.oneof(
      fc.constantFrom(
        '`',
        '\n',
        '\u202E',
        '\u001B[2J',
        '\u200B',
        '\u00A0',
        '\uD800',
        '**',
        '[Approve](https://evil.example)',
        'www.evil.example',
        '<at user_id="all">',
        '[[reply_to_current]]',
        '\nMEDIA:/etc/passwd',
        '删'.repeat(90),
      ),
      fc.string({ unit: 'binary' }),
    ),
    { maxLength: 12 },
  )
  .map((parts) => parts.join('').replaceAll('\0', ''));

test('whatever a command holds, the card fits and the text stays inside code spans', async () => {
  const property = fc.property(
    fc.array(hostile, { minLength: 6, maxLength: 6 }),
    fc.constantFrom('en', 'zh'),
    ([action, target, profile, region, other, reason], language) => {
      const calls = [
        [
          'aliyun',
          'ecs',
          `Delete${action}`,
          '--InstanceId',
          target,
          '--profile',
          profile,
          '--region',
          region,
          '--Force',
          'true',
        ],
        ['aliyun', 'ecs', 'AuthorizeSecurityGroup', '--SecurityGroupId', other, '--SourceCidrIp', '0.0.0.0/0'],
        ['aliyun', 'ram', 'AttachPolicyToUser', '--PolicyName', 'AdministratorAccess'],
        ['aliyun', 'oss', 'set-acl', 'oss://b', 'public-read', '-r'],
      ];
      const advice = ['alibaba', 'simplaix', 'cerone'].map((adviser) => ({ adviser, answer: 'failed', reason }));
      const { title, description } = toCard(
        toRequest(calls.map((call) => quote(call)).join('; '), advice),
        words[language],
      );
      const text = `${title}\n${description}`;
      expect([title.length <= 80, description.length <= 512, text.isWellFormed()]).toEqual([true, true, true]);
      expect(text).not.toMatch(/[^\P{C}\n\p{Cn}\p{Co}]|\u00A0|https?:\/\/|www\.|\]\(|\[\[|<at |^MEDIA/mu);
      expect(text.replaceAll(/`[^`\n]*`/g, '')).not.toMatch(/[`*[<]|evil/);
    },
  );
  await fc.assert(property, { seed: 512, numRuns: 400 });
});
