import * as fc from 'fast-check';
import { quote } from 'shell-quote';
import { expect, test } from 'vitest';
import { verbatim } from '../../src/model/reason.ts';
import { createPolicy } from '../../src/policy/policy.ts';
import { toCard } from '../../src/prompt/card.ts';
import { paragraphs } from '../../src/prompt/messages.ts';
import { summarise } from '../../src/prompt/summary.ts';
import { words } from '../../src/prompt/words.ts';
import { loadSettings } from '../../src/settings/load.ts';
import { classify, createHome } from '../helpers/classify.js';

const policy = createPolicy(loadSettings());

function toAbout(command, advice = [], options = {}) {
  const classification = classify(command, options);
  const rulings = policy.judge(classification);
  return { toolName: 'exec', command: classification.command, rulings, advice };
}

const DELETE = 'aliyun ecs DeleteInstance --InstanceId i-1 --profile prod --region cn-beijing';

test('a card names the operation, its target, profile and region', () => {
  expect(toCard(toAbout(DELETE), words.en)).toEqual({
    title: 'Destructive: `aliyun ecs DeleteInstance i-1`',
    description: `Destructive: \`aliyun ecs DeleteInstance\`\nTarget: \`i-1\`\nProfile: \`prod\` · Region: \`cn-beijing\`\nCommand: \`${DELETE}\``,
    severity: 'critical',
  });
});

test('a card speaks Chinese', () => {
  expect(toCard(toAbout('aliyun oss rm oss://demo/logs -r -f'), words.zh).description).toMatch(
    /^破坏性操作：`aliyun oss rm`\n目标：`oss:\/\/demo\/logs`\n注意：.*递归执行/,
  );
});

test('the riskiest operation leads however many others come first, and the card says what it left out', () => {
  const reads = Array.from({ length: 200 }, (_, page) => `aliyun ecs DescribeInstances --PageNumber ${page}`);
  const writes = Array.from({ length: 30 }, (_, index) => `aliyun ecs StopInstance --InstanceId i-stop${index}`);
  const { title, description, detail } = toCard(toAbout([...reads, ...writes, DELETE].join('\n')), words.en);
  expect(title).toContain('DeleteInstance i-1');
  expect(description).toMatch(
    /^1\. Destructive.*i-1.*prod.*cn-beijing.*\n2\. Change.* ×30 · 30 targets.*200 reads.*\(Shortened/s,
  );
  expect(detail).toContain('i-stop29');
  expect(detail).not.toContain('1. Destructive');
});

test('every operation has its own scope, and a shortened card still names every scope', () => {
  const snapshot = 'aliyun ecs DeleteSnapshot --SnapshotId s-1 --profile default --region cn-hangzhou';
  const database = 'aliyun rds DeleteDBInstance --DBInstanceId rm-1 --profile prod --region cn-beijing';
  expect(toCard(toAbout(`${snapshot}; ${database}`), words.en).description).toContain(
    '1. Destructive: `aliyun ecs DeleteSnapshot` · Target: `s-1` · Profile: `default` · Region: `cn-hangzhou`\n' +
      '2. Destructive: `aliyun rds DeleteDBInstance` · Target: `rm-1` · Profile: `prod` · Region: `cn-beijing`',
  );

  const many = ['Disk', 'Image', 'KeyPairs', 'Command', 'SecurityGroup', 'LaunchTemplate'].map((noun) =>
    snapshot.replace('Snapshot', noun),
  );
  const { description } = toCard(toAbout([...many, database].join('; ')), words.en);
  expect(description).not.toContain('7. ');
  expect(description).toMatch(/more · Profile: `default`, `prod` · Region: `cn-hangzhou`, `cn-beijing`/);
});

test('what decides comes before the rest of a long command', () => {
  const filler = `--Description ${'x'.repeat(400)}`;
  const command = `aliyun ecs RunInstances ${filler} --Amount 100 --InstanceType ecs.g7.32xlarge --InstanceChargeType PrePaid --Period 36`;
  expect(toCard(toAbout(command), words.en).description).toContain(
    'With: `Amount: 100`, `InstanceType: ecs.g7.32xlarge`, `InstanceChargeType: PrePaid`, `Period: 36`',
  );
});

test('code in Base64 is shown decoded', () => {
  const command = `aliyun ecs RunCommand --InstanceId.1 i-1 --ContentEncoding Base64 --CommandContent ${btoa('rm -rf /data')}`;
  expect(toCard(toAbout(command), words.en).description).toContain('CommandContent: rm -rf /data');
});

test('targets from a file are counted, and the first few are named', () => {
  const options = createHome({
    '.openclaw/workspace/ids.txt': Array.from({ length: 40 }, (_, index) => `i-${1000 + index}\n`).join(''),
  });
  const about = toAbout('xargs -I{} aliyun ecs DeleteInstance --InstanceId {} < ids.txt', [], options);
  expect(toCard(about, words.en).description).toContain('40 targets: `i-1000`, `i-1001`');
});

test('a call in a script is shown with its file and line', () => {
  const options = createHome({ '.openclaw/workspace/ops/clean.sh': `echo start\n${DELETE}\n` });
  expect(toCard(toAbout('bash ops/clean.sh', [], options), words.en).description).toContain(
    `In: \`ops/clean.sh:2\`\nCall: \`${DELETE}\``,
  );
});

test.each(['*备份*', '_备份_'])(
  'a line that quotes %s is set in a code block, where no chat drops the marks',
  (pattern) => {
    const { lines } = summarise(toAbout(`aliyun oss rm oss://b -r --include '${pattern}'`), words.zh, 1400);
    expect(paragraphs(lines)).toContain(`\n\`\`\`\n命令：\`aliyun oss rm oss://b -r --include '${pattern}'\`\n\`\`\``);
  },
);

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
      const advice = ['alibaba', 'simplaix', 'cerone'].map((adviser) => ({
        adviser,
        title: { en: adviser, zh: adviser },
        answer: 'failed',
        reason: verbatim(reason),
      }));
      const { title, description } = toCard(
        toAbout(calls.map((call) => quote(call)).join('; '), advice),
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
