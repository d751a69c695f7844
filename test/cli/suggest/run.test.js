import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { copyReleasedStore, createStore } from '../../audit/helpers/store.js';
import { runInProcess } from '../../helpers/cli.js';
import { startSite } from '../../page/helpers/site.js';

const YES = { answer: { person: 'feishu:ou_1' } };
const NO = { answer: { person: 'feishu:ou_1', isYes: false } };
const start = (id = 'i-1', more = '') => `aliyun ecs StartInstance --InstanceId ${id} ${more}`;
const thrice = (command, options = YES) => Array.from({ length: 3 }, () => [command, options]);

describe('rules', () => {
  test('what is always approved gets a narrow rule, with its count', async () => {
    const store = await record([
      ...thrice(start()),
      ['aliyun ecs start-instance --instance-id i-2', YES],
      [start('i-3', '--region cn-beijing'), YES],
    ]);
    const { suggestions } = await suggestJson(store);

    expect(suggestions).toEqual([
      {
        rule: {
          match: 'aliyun ecs start-instance',
          effect: 'write',
          warned: false,
          profile: 'default',
          region: 'cn-hangzhou',
          agent: 'main',
          decision: 'allow',
        },
        approved: 4,
        observed: 0,
        targets: ['i-2', 'i-1'],
      },
    ]);
  });

  test('the output is a settings file, under which that call passes and its neighbours still ask', async () => {
    const store = await record(thrice('aliyun ecs StopInstance --InstanceId i-1'));
    const { stdout } = await suggest(store);
    expect(stdout).toContain('// approved 3 times, recent targets: i-1');

    const check = async (rest) => {
      const files = { 'new.json': stdout };
      const command = `aliyun ecs ${rest} --profile default`;
      return JSON.parse((await runInProcess(['check', '--json', '--config', 'new.json', command], { files })).stdout);
    };

    const here = '--region cn-hangzhou --InstanceId i-9';
    expect(await check(`StopInstance ${here}`)).toMatchObject({ decision: 'allow' });
    expect(await check('StopInstance --region cn-beijing --InstanceId i-9')).toMatchObject({ decision: 'ask' });
    expect(await check(`StopInstances ${here}`)).toMatchObject({ decision: 'ask' });
    expect(await check(`StopInstance ${here} --ForceStop true`)).toMatchObject({
      decision: 'ask',
      operations: [{ warnings: ['forced'] }],
    });
  });

  test.each([
    ['too few approvals', thrice(start()).slice(1)],
    ['one call that repeats it', [[[start('a'), start('b'), start('c')].join('; '), YES]]],
    ['one refusal', [...thrice(start()), [start('i-2'), NO]]],
    [
      'a refusal that the rule would reach',
      [...thrice('aws s3 cp a s3://b/a'), ['aws s3 cp a s3://b/a --region us-east-1', NO]],
    ],
    ['a deletion', thrice('aliyun ecs DeleteInstance --InstanceId i-1')],
    ['a change that came with a deletion', thrice(`${start()}; aliyun ecs DeleteDisk --DiskId d-1`)],
    ['a secret', thrice('aliyun ram CreateAccessKey --UserName ci')],
    ['an unknown call', thrice('aliyun ecs "$(cat action)"')],
    ['a warning', thrice('aliyun ecs AuthorizeSecurityGroup --SourceCidrIp 0.0.0.0/0')],
    ['a region that is not known', thrice(start('i-1', '--region "$(cat region)"'))],
    ['a name that would be a pattern', thrice("aliyun cs POST '/clusters/*/nodes'")],
    ["the gate's own settings", thrice('openclaw plugins update --all')],
  ])('none comes of %s', async (_, calls) => {
    expect((await suggestJson(await record(calls))).suggestions).toEqual([]);
  });

  test.each([
    'aws ec2 start-instances --instance-ids i-1 --region us-east-1 --profile dev',
    'gcloud compute instances start vm-1 --project shop --zone us-central1-a',
    'az vm start --name vm-1 --resource-group shop --subscription staging',
    'kubectl --context staging --namespace shop scale deploy/web --replicas 3',
    'helm --kube-context staging --namespace shop upgrade web ./chart',
    'aliyun cs POST /clusters/c1/nodes --profile default --region cn-hangzhou',
  ])('the rule drawn from "%s" loads and passes it', async (command) => {
    const files = { 'new.json': (await suggest(await record(thrice(command)))).stdout };
    const { stdout } = await runInProcess(['check', '--json', '--config', 'new.json', command], { files });

    expect(JSON.parse(stdout)).toMatchObject({ decision: 'allow', operations: [{ rule: 'rules[0]' }] });
  });

  test('what was left out is counted, with the cause', async () => {
    const store = await record([
      ...thrice(start()),
      [start(), NO],
      ...thrice('kubectl scale deploy/web --replicas 3 --context "$(cat name)"'),
    ]);

    expect((await suggest(store)).stdout).toMatch(
      /refused or went unanswered: 1 operation.*not known for sure: 1 operation/s,
    );
  });

  test.each(['allow', 'ask'])('none is given where a rule now says %s', async (decision) => {
    const store = await record(thrice(start()));
    const files = {
      '.cloud-hitl/settings.json': JSON.stringify({ rules: [{ match: 'aliyun ecs Start*', decision }] }),
    };

    expect((await suggest(store, [], files)).stdout).toContain('No rule to suggest');
  });

  test('calls in observe mode are shown, and become rules only on request', async () => {
    const store = await record([...thrice(start(), {}), ...thrice('aliyun ecs DeleteDisk --DiskId d-1', {})], {
      mode: 'observe',
    });
    const { stdout } = await suggest(store);

    expect(stdout).toMatch(
      /No rule to suggest.*not approvals.* 3 {2}Would have asked {2}aliyun ecs DeleteDisk \(Destructive\)/s,
    );
    expect((await suggestJson(store, '--observed')).suggestions).toMatchObject([
      { rule: { match: 'aliyun ecs StartInstance' }, approved: 0, observed: 3 },
    ]);
  });

  test("the first release's records count", async () => {
    expect((await suggestJson(copyReleasedStore(), '--min', '1')).suggestions).toMatchObject([
      { rule: { match: 'aliyun ecs RebootInstance' } },
    ]);
  });
});

describe('with a settings file', () => {
  const CALLS = [
    ['aliyun ecs DescribeInstances'],
    ['aliyun ecs DeleteDisk --DiskId d-prod', YES],
    [start('i-1'), YES],
    [start('i-2'), YES],
    ['aliyun rds ResetAccountPassword --AccountName app --AccountPassword Hunter2-secret', YES],
    ['aliyun cs DELETE /clusters/c1', YES],
  ];
  const rule = (match, decision, more) => ({ rules: [{ match, decision, ...more }] });
  const oncall = { oncall: { people: ['feishu:a', 'feishu:b'] } };

  test.each([
    ['the same settings', {}, [], []],
    ['an allow rule', rule('aliyun ecs Start*', 'allow'), ['2 aliyun ecs StartInstance ask allow'], []],
    ['a stricter effect', { effects: { read: 'ask' } }, ['1 aliyun ecs DescribeInstances allow ask'], []],
    ['another region', rule('aliyun ecs Start*', 'allow', { region: 'cn-beijing' }), [], []],
    [
      'an argument',
      rule('aliyun ecs', 'deny', { arguments: { DiskId: '*-prod' } }),
      ['1 aliyun ecs DeleteDisk ask deny'],
      [],
    ],
    [
      'another name of the call',
      rule('aliyun cs DeleteCluster', 'deny'),
      ['1 aliyun cs DELETE /clusters/c1 ask deny'],
      [],
    ],
    [
      'a group',
      { approvers: oncall, ...rule('aliyun ecs Delete*', 'ask', { approvers: 'oncall' }) },
      ['1 aliyun ecs DeleteDisk ask ask'],
      [],
    ],
    [
      'a denial by a masked value',
      rule('aliyun rds', 'deny', { arguments: { AccountPassword: 'admin*' } }),
      [],
      ['1 aliyun rds ResetAccountPassword ask ask,deny'],
    ],
    ['a value beside a masked one', rule('aliyun rds', 'deny', { arguments: { AccountName: 'root' } }), [], []],
  ])('the verdicts that would change are told for %s', async (_, settings, changed, open) => {
    const store = await record(CALLS);
    const found = await suggestJson(store, save(store, settings));
    const summarise = ({ count, operation, before, after }) => `${count} ${operation} ${before} ${after}`;

    expect({ total: found.total, changed: found.changed.map(summarise), open: found.open.map(summarise) }).toEqual({
      total: 6,
      changed,
      open,
    });
  });

  test('a trusted script is left open, since records keep no digest', async () => {
    const store = await record([['bash job.sh', YES]], {}, { 'job.sh': start() });
    const settings = rule('*', 'allow', { script: `sha256:${'a'.repeat(64)}` });

    expect((await suggestJson(store, save(store, settings))).open).toMatchObject([{ after: ['allow', 'ask'] }]);
  });

  test('self-protection is not changed by any rule', async () => {
    const store = await record([['openclaw plugins disable cloud-hitl']]);
    const settings = { effects: { write: 'allow', destructive: 'allow' } };

    expect(await suggestJson(store, save(store, settings))).toEqual({ total: 1, changed: [], open: [] });
  });

  test.each([
    [
      'en',
      /would change 2 of 6 recorded verdicts\.\n +2 {2}ask → allow {2}aliyun ecs StartInstance \(rules\[0\]\) {2}#\d+ #\d+\n/,
    ],
    ['zh', /会改变 6 次已记录判定中的 2 次。\n +2 {2}需审批 → 放行/],
  ])('is told in %s', async (language, expected) => {
    const store = await record(CALLS);
    const file = save(store, { language, ...rule('aliyun ecs Start*', 'allow') });

    expect((await suggest(store, ['--config', file])).stdout).toMatch(expected);
  });
});

test.each([
  [['--min', '0'], 2, 'Expected min to be a whole number'],
  [['absent.json'], 2, 'Cannot read'],
  [['--store', 'nowhere'], 1, 'There is no audit store'],
])('%j is refused', async (argv, exitCode, message) => {
  expect(await runInProcess(['suggest', ...argv])).toMatchObject({
    exitCode,
    stderr: expect.stringContaining(message),
  });
});

async function record(calls, settings, files = {}) {
  const store = createStore();
  const site = await startSite(store.directory, settings);
  onTestFinished(() => site.close());
  for (const [name, text] of Object.entries(files)) {
    site.write(name, text);
  }

  for (const [command, options] of calls) {
    await site.run(command, options);
  }

  return store;
}

function save({ root }, settings) {
  const file = path.join(root, 'settings.json');
  writeFileSync(file, JSON.stringify(settings));
  return file;
}

async function suggest({ directory }, argv = [], files) {
  const result = await runInProcess(['suggest', '--store', directory, ...argv], { files });
  expect(result).toMatchObject({ exitCode: 0, stderr: '' });
  return result;
}

async function suggestJson(store, ...argv) {
  return JSON.parse((await suggest(store, ['--json', ...argv])).stdout);
}
