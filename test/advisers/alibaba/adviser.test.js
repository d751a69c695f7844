import { readFileSync } from 'node:fs';
import path from 'node:path';
import { gzipSync } from 'node:zlib';
import { describe, test } from 'vitest';
import { MAX_COMMAND_LENGTH } from '../../../src/advisers/alibaba/check.ts';
import { createGate } from '../../helpers/gate.js';
import { KEYS, startIms } from '../../helpers/ims.js';
import { until } from '../../helpers/until.js';

const READ = 'aliyun ecs DescribeInstances';
const DELETE = 'aliyun ecs DeleteInstance --InstanceId i-1';

const it = test.extend({
  setUp: async ({ onTestFinished }, use) =>
    use(async (decide, hitl, options) => {
      const ims = await startIms(decide);
      const world = createGate({ hitl: { endpoint: ims.url, ...hitl } }, options);
      onTestFinished(() => Promise.all([world.close(), ims.close()]));
      return { ims, ...world };
    }),
});

describe.concurrent('what is sent', () => {
  it('is every API call of the command in one request, redacted, and nothing else', async ({ setUp, expect }) => {
    const { ims, check } = await setUp();
    await check(
      `cat notes.txt; aliyun configure list; ${READ} | jq .; aliyun ecs RunInstances --InstanceName '测试 $(x)' --Password Tr0ub4dor-3`,
    );
    expect(ims.checks).toHaveLength(1);
    expect(ims.checks[0].CliCommand).toMatch(
      /^aliyun ecs DescribeInstances && aliyun ecs RunInstances --InstanceName '测试 \$\(x\)' --Password \S+$/,
    );
    expect(ims.checks[0].CliCommand).not.toContain('Tr0ub4dor');
  });

  it.for([
    [READ, {}, { AccessKeyId: 'LTAIdefault', RegionId: 'cn-hangzhou' }],
    [`${READ} --profile prod`, {}, { AccessKeyId: 'LTAIprod' }],
    [`ALIBABA_CLOUD_PROFILE=prod ${READ}`, {}, { AccessKeyId: 'LTAIprod' }],
    [READ, { ALIBABA_CLOUD_PROFILE: 'sts' }, { AccessKeyId: 'STS.temporary', SecurityToken: 'sts-token-4' }],
  ])('is signed as the CLI would sign %s with %j', async ([command, env, signed], { setUp, expect }) => {
    const { ims, check } = await setUp();
    await check(command, { parameters: { env } });
    expect(ims.checks).toMatchObject([signed]);
  });

  it('goes out once for each identity in the command', async ({ setUp, expect }) => {
    const { ims, check } = await setUp();
    await check(`${READ}; ${READ} -p prod; aliyun vpc DescribeVpcs`);
    expect(ims.checks.map(({ AccessKeyId }) => AccessKeyId).toSorted()).toEqual(['LTAIdefault', 'LTAIprod']);
  });

  it.for([
    `${DELETE} --config-path other.json`,
    `ssh bastion ${DELETE}`,
    `${DELETE} --Note ${'x'.repeat(MAX_COMMAND_LENGTH)}`,
  ])('leaves out a call that it cannot speak for, %#', async (command, { setUp, expect }) => {
    const { ims, check, cards } = await setUp();
    await check(command);
    expect([ims.checks, cards.length]).toEqual([[], 1]);
  });

  it('is nothing without credentials, which only "required" minds', async ({ setUp, expect }) => {
    const [auto, required] = await Promise.all(
      ['auto', 'required'].map((mode) => setUp(undefined, { mode }, { aliyunConfig: null })),
    );
    expect([await auto.check(READ), auto.ims.checks]).toEqual([undefined, []]);
    expect(await required.check(READ)).toContain('no aliyun credentials are configured');
  });
});

describe.concurrent('ALLOW', () => {
  it.for([
    ['aliyun ecs StopInstance --InstanceId i-1', true],
    ['aliyun cs POST /clusters', true],
    ['aliyun ecs stop-instance --instance-id i-1', false],
    ['aliyun ecs StopInstance --InstanceId "$ID"', false],
    ['aliyun oss cp a.txt oss://demo/', false],
    ['aliyun kms GetSecretValue', false],
    [DELETE, false],
    ["aliyun ecs RunCommand --InstanceId.1 i-1 --CommandContent 'rm -rf /data'", false],
    ['aliyun ram AttachPolicyToUser --PolicyName AdministratorAccess --UserName ann', false],
    ['aliyun ecs AuthorizeSecurityGroup --SecurityGroupId sg-1 --SourceCidrIp 0.0.0.0/0', false],
    ['aliyun ecs StopInstance --InstanceId i-1 --ForceStop true', false],
  ])('passes %s: %s', async ([command, passes], { setUp, expect }) => {
    const { check } = await setUp();
    expect((await check(command)) === undefined).toBe(passes);
  });

  it('is remembered for one identity, chat session and text', async ({ setUp, expect }) => {
    const { ims, check } = await setUp();
    await check(READ);
    await check(READ);
    expect(ims.checks).toHaveLength(1);
    await Promise.all([
      check(READ, { sessionKey: 'chat-2' }),
      check(READ, { parameters: { env: { ALIBABA_CLOUD_PROFILE: 'prod' } } }),
      check(`${READ} --PageSize 1`),
    ]);
    expect(ims.checks).toHaveLength(4);
  });

  it('is the only answer that is remembered', async ({ setUp, expect }) => {
    const { ims, check } = await setUp(() => 'DENY');
    expect(await check(READ)).toContain('Alibaba Cloud denies it');
    ims.decide = () => 'allow';
    expect(await check(READ)).toBeUndefined();
  });

  it('is shared by checks in flight, even with the cache off', async ({ setUp, expect }) => {
    const { ims, check } = await setUp(undefined, { cacheSeconds: 0 });
    await Promise.all([check(READ), check(`${READ} | head`)]);
    expect(ims.checks).toHaveLength(1);
    await check(READ);
    expect(ims.checks).toHaveLength(2);
  });
});

const allow = JSON.stringify({ ExecutionDecision: 'ALLOW' });
const faults = [
  ['hangs', () => {}, 'no reply within 2 s'],
  ['drips', ({ response }) => void response.write('{'), 'no reply within 2 s'],
  ['resets', ({ request }) => void request.socket.destroy(), 'ECONNRESET'],
  ['throttles', ({ request }) => ({ Code: 'Throttling.User', Message: request.url }), 'it answered Throttling.User'],
  ['forbids', ({ request }) => ({ Code: `Forbidden ${request.url}`, Message: request.url }), 'it answered an error'],
  [
    'redirects',
    ({ response }) => void response.writeHead(302, { location: '/' }).end(allow),
    'expected HTTP 200, but got 302',
  ],
  ['fails with ALLOW in the body', ({ response }) => void response.writeHead(500).end(allow), 'got 500'],
  ['answers with HTML', ({ request, response }) => void response.end(`<html>${request.url}`), 'not JSON'],
  [
    'compresses',
    ({ response }) => void response.writeHead(200, { 'content-encoding': 'gzip' }).end(gzipSync(allow)),
    'not JSON',
  ],
  ['answers with a huge body', () => ({ ExecutionDecision: 'ALLOW', Reason: 'x'.repeat(20_000_000) }), 'too large'],
  ['gives an unknown decision', () => 'MAYBE', 'expected ALLOW, ESCALATE or DENY'],
];

describe.concurrent.for(faults)('a service that %s', ([, answer, cause]) => {
  const write = 'aliyun ecs StopInstance --profile sts';
  const decide = (_, exchange) => answer(exchange);

  it('leaves local policy to decide, and is not asked about the next read', async ({ setUp, expect }) => {
    const { ims, check, cards, records, output } = await setUp(decide, { timeoutSeconds: 2 });
    expect(await check(write)).toContain('still waiting');
    expect(cards[0].card.description).toContain('Alibaba Cloud could not be consulted, so local policy decided');
    expect(records[0].advice[0].reason).toContain(cause);
    expect([await check(`${READ} --profile sts`), ims.checks.length]).toEqual([undefined, 1]);
    expect(output()).not.toMatch(/sts-token|sts-secret|Signature/);
  });

  it('blocks even a read when it is required', async ({ setUp, expect }) => {
    const { check } = await setUp(decide, { timeoutSeconds: 2, mode: 'required' });
    const reason = await check(`${READ} --profile sts`);
    expect(reason).toContain(cause);
    expect(reason).not.toMatch(/sts-token|sts-secret|Signature/);
  });
});

describe.concurrent('ESCALATE', () => {
  it.for([
    { ConfirmUrl: 'http://approve.example/' },
    { ConfirmUrl: 'javascript:alert(1)' },
    { ConfirmUrl: 'https://aliyun.com@approve.example/' },
    { PollingUrl: 'file:///etc/passwd' },
    { AuthReqId: '' },
  ])('with %j blocks, and asks nobody', async (overrides, { setUp, expect }) => {
    const { ims, check, told, cards } = await setUp();
    ims.decide = (parameters) => ims.escalate(parameters, overrides);
    expect(await check(DELETE)).toContain(`its ${Object.keys(overrides)[0]} is missing or is not`);
    expect([told, cards]).toEqual([[], []]);
  });

  it('settles all that was sent with one link, and keeps polling through an unknown status', async ({
    setUp,
    expect,
  }) => {
    const { ims, check, cards } = await setUp(() => 'ESCALATE');
    const checking = check(`${DELETE}; aliyun kms GetSecretValue`, { holdMs: 50_000 });
    const approval = await until(() => ims.approvals[0]);
    approval.answer('REVIEWING');
    await until(() => ims.polls > 0);
    approval.answer('confirmed');
    expect([await checking, cards]).toEqual([undefined, []]);
  });

  it.for([
    ['CONFIRMED', null, 'the approval token was not valid'],
    ['CONFIRMED', 'forged', 'the approval token was not valid'],
    ['REJECTED', undefined, 'the request was rejected'],
    ['CANCELLED', undefined, 'the request was cancelled'],
  ])('ends on %s with the token %s, and says so', async ([status, token, news], { setUp, expect }) => {
    const { ims, check, told } = await setUp(() => 'ESCALATE');
    const checking = check(DELETE, { holdMs: 50_000 });
    (await until(() => ims.approvals[0])).answer(status, token);
    expect([await checking, told.at(-1)]).toEqual([expect.stringContaining(news), expect.stringContaining(news)]);
  });

  it("ends with the link's own timeout", async ({ setUp, expect }) => {
    const { ims, check } = await setUp();
    ims.decide = (parameters) => ims.escalate(parameters, { ApprovalTimeout: 1 });
    expect(await check(DELETE, { holdMs: 50_000 })).toContain('Nobody answered within 1 s');
  });

  it('admits one of two different calls that were handed the same request', async ({ setUp, expect }) => {
    const { ims, check } = await setUp(() => 'ESCALATE');
    const checking = Promise.all([
      check(DELETE, { holdMs: 50_000 }),
      check(`${DELETE} > out.json`, { holdMs: 50_000 }),
    ]);
    (await until(() => ims.approvals[0])).answer('CONFIRMED');
    expect((await checking).toSorted()).toEqual([expect.stringContaining('already been used'), undefined]);
  });
});

describe.concurrent('through the CLI', () => {
  const install = ({ write, home }, body) => {
    write('bin/aliyun', `#!/bin/sh\nprintf '%s\\n' "$@" > '${home}/words'\nexport > '${home}/variables'\n${body}`);
    return (name) => readFileSync(path.join(home, name), 'utf8');
  };

  it("a mode that only the CLI can sign uses the gateway's binary, with the command as one inert argument", async ({
    setUp,
    expect,
  }) => {
    const world = await setUp(undefined, {}, { env: { ALIBABA_CLOUD_CLI_MOCK: 'true' } });
    const read = install(world, `echo '${allow}'`);
    expect(await world.check("./other/aliyun ecs StopInstance -p role --Name '$(touch marker)'")).toBeUndefined();
    expect(read('words').split('\n')).toEqual(
      expect.arrayContaining([
        'ims',
        'CheckHitlRule',
        "--CliCommand=aliyun ecs StopInstance -p role --Name '$(touch marker)'",
        '--force',
        '--profile=role',
        `--endpoint=127.0.0.1:${world.ims.port}`,
      ]),
    );
    expect(read('variables')).not.toContain('MOCK');
  });

  it('keys go in the environment, not the arguments', async ({ setUp, expect }) => {
    const world = await setUp(undefined, { transport: 'cli' });
    const read = install(world, `echo '${allow}'`);
    await world.check(`${READ} -p prod`);
    expect([read('variables').includes(KEYS.LTAIprod), read('words').includes(KEYS.LTAIprod)]).toEqual([true, false]);
  });

  it.for([
    ['is missing', undefined, "aliyun is not on the gate's PATH"],
    ['hangs', 'exec /bin/sleep 60', 'no reply within 2 s'],
    ['fails but exits 0', 'echo "ERROR: load failed: prod-secret-2"', 'expected JSON from aliyun'],
    [
      'reports an error',
      'printf "ErrorCode: NoPermission\\nMessage: prod-secret-2" >&2; exit 1',
      'it answered NoPermission',
    ],
  ])('an aliyun that %s passes no change', async ([, body, cause], { setUp, expect }) => {
    const world = await setUp(undefined, { transport: 'cli', timeoutSeconds: 2 });
    if (body) {
      install(world, body);
    }

    expect(await world.check('aliyun ecs StopInstance')).toContain('still waiting');
    expect(world.output()).toContain(cause);
    expect(world.output()).not.toContain('prod-secret-2');
  });
});

it('a corrupt aliyun config passes no change and is never quoted', async ({ setUp, expect }) => {
  const { ims, check, output } = await setUp(undefined, {}, { aliyunConfig: '{"access_key_secret": prod-secret-2' });
  expect([await check(READ), await check('aliyun ecs StopInstance'), ims.checks]).toEqual([
    undefined,
    expect.stringContaining('still waiting'),
    [],
  ]);
  expect(output()).not.toContain('prod-secret');
});
