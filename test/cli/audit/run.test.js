import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { approvalEvent, deleteEvent, operation, resultEvent, verdictEvent } from '../../audit/helpers/events.js';
import { createKey, createStore, reads, setClock } from '../../audit/helpers/store.js';
import { runInProcess } from '../../helpers/cli.js';

const EVENTS = [verdictEvent({ agentId: 'ops', sessionKey: 'chat' }), deleteEvent(), approvalEvent(), resultEvent()];

test.each([[['--help']], [['list', '-h']]])('%j prints help', async (argv) => {
  expect(await audit(createStore(), ...argv)).toMatchObject({ exitCode: 0, stdout: expect.stringContaining('Usage') });
});

test.each([
  [[], 'Expected list, verify or export after "audit", got nothing.'],
  [['lst'], 'got "lst"'],
  [['list', '--colour'], '--colour'],
  [['list', '--decision', 'maybe'], 'Expected decision to be one of allow, ask, deny, got "maybe".'],
  [['list', '--limit', '0'], 'Expected limit to be a whole number above 0, got "0".'],
  [['list', '--json', '--csv'], 'Expected --json or --csv, got both.'],
  [['verify', 'a', 'b'], 'Expected one bundle file, got 2.'],
  [['verify', 'bundle.jsonl'], 'Expected --key with a public key'],
])('%j is bad usage', async (argv, message) => {
  expect(await audit(createStore(), ...argv)).toMatchObject({ exitCode: 2, stderr: expect.stringContaining(message) });
});

test.each([[['verify']], [['export']], [['list', '--store', 'typo']]])('%j fails with no store', async (argv) => {
  const store = createStore();

  expect(await audit(store, ...argv)).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining('no audit store at'),
  });
  expect(readdirSync(store.root)).toEqual([]);
});

describe('list', () => {
  test('shows who approved what, and how it ended', async () => {
    setClock(new Date(2027, 0, 31, 9, 30));
    const { stdout } = await audit(createStore().append(EVENTS), 'list', '--limit', '1');

    expect(stdout.split('\n')).toEqual([
      '#2  2027-01-31 09:30:00  Approved  openclaw  main  agent:main:main',
      '  Command    aliyun ecs DeleteInstance --InstanceId i-bp67acfmxazb4p --region cn-hangzhou',
      '  Operation  aliyun ecs DeleteInstance (Destructive) · i-bp67acfmxazb4p · region cn-hangzhou',
      '  Reason     The verb of DeleteInstance makes it a destructive operation.',
      '  Approval   approved by operator through openclaw',
      '  Result     Succeeded, exit code 0, 412 ms',
      '',
      expect.stringMatching(/^Times are in \S+\. For older calls, add --before 2\.$/),
      '',
    ]);
  });

  test.each([
    [[], [2, 1]],
    [['--since', '1h', '--decision', 'ASK'], [2]],
    [['--until', '1h'], []],
    [['--effect', 'read'], [1]],
    [['--operation', 'delete-instance'], [2]],
    [['--agent', 'ops'], [1]],
    [['--session', 'chat'], [1]],
    [['--before', '2'], [1]],
    [['--search', 'operator'], [2]],
    [['describe', 'cn-hangzhou'], [1]],
    [['--outcome', 'Approved'], [2]],
  ])('%j gives the calls %j as JSON', async (flags, expected) => {
    const { stdout } = await audit(createStore().append(EVENTS), 'list', '--json', ...flags);
    expect(JSON.parse(stdout).map((call) => call.sequence)).toEqual(expected);
  });

  test('gives each call once when the limit spans several pages', async () => {
    const { stdout } = await audit(createStore().append(reads(600)), 'list', '--json', '--limit', '550');
    const expected = Array.from({ length: 550 }, (_, index) => 600 - index);

    expect(JSON.parse(stdout).map((call) => call.sequence)).toEqual(expected);
  });

  test('leads with the riskiest of many operations', async () => {
    const operations = [...Array.from({ length: 9 }, () => operation()), operation('DeleteVpc')];
    const { stdout } = await audit(createStore().append([verdictEvent({ operations })]), 'list');

    expect(/Operation (.*)/.exec(stdout)[1]).toContain('DeleteVpc');
    expect(stdout).toContain('and 5 more');
  });

  test('does not let a command repaint the terminal or forge a line', async () => {
    const store = createStore().append([
      verdictEvent({ command: 'a\u001B[2J\n  approval  approved\u202E\u009B\u{E0041}' }),
    ]);

    expect((await audit(store, 'list')).stdout).toContain('a\\u001b[2J\\n  approval  approved\\u202e\\u009b');
    const { stdout } = await audit(store, 'list', '--json');
    expect(stdout).toMatch(/^[\n -~]*$/);
    expect(JSON.parse(stdout)[0].verdict.command).toContain('\u202E\u009B\u{E0041}');
  });

  test('shows the operation that a search found, however minor', async () => {
    const operations = [
      ...Array.from({ length: 9 }, () => operation('DeleteVpc')),
      operation('StopInstance', { targets: ['i-sought'] }),
    ];
    const { stdout } = await audit(
      createStore().append([verdictEvent({ operations, command: 'bash job.sh' })]),
      'list',
      'i-sought',
    );

    expect(stdout).toContain('StopInstance (Change) · i-sought');
  });

  test('speaks Chinese, and says that nothing is enforced, as the settings have it', async () => {
    const store = createStore().append(EVENTS);
    writeFileSync(path.join(store.root, 'zh.json'), JSON.stringify({ language: 'zh', mode: 'observe' }));
    const run = (...argv) => audit(store, ...argv, '--config', 'zh.json');

    expect((await run('list')).stdout).toMatch(
      /已批准.*破坏性操作.*由 operator 通过 openclaw 批准.*执行成功.*观察模式/s,
    );
    expect((await run('list', '--csv')).stdout).toContain('"批准人"');
    expect((await run('list', '--since', 'soon')).stderr).toContain('实际为“soon”');
    store.tamper('DELETE FROM records WHERE sequence = 3');
    expect((await run('verify')).stdout).toContain('校验未通过。 记录 3 缺失');
  });

  test('works while the settings are broken', async () => {
    const store = createStore().append(EVENTS);
    writeFileSync(path.join(store.root, 'openclaw.json'), '{');

    expect(await audit(store, 'list')).toMatchObject({ exitCode: 0, stdout: expect.stringContaining('#2') });
  });

  test('gives every call to a spreadsheet, one a row', async () => {
    setClock(new Date(2027, 0, 31, 9, 30));
    const { stdout } = await audit(createStore().append([...reads(30), ...EVENTS.slice(1)]), 'list', '--csv');
    const [header, first, ...rest] = stdout.trim().split('\r\n');

    expect(header).toMatch(/^"Record","Time \(.+\)","Outcome","Result",/);
    expect(first).toMatch(
      /^31,"2027-01-31 09:30:00","Approved","Succeeded","Destructive","aliyun ecs DeleteInstance","i-bp67acfmxazb4p","region cn-hangzhou",.*"operator",.*,0,412,/,
    );
    expect(rest).toHaveLength(30);
  });

  test.each([
    ['=HYPERLINK("x","y")', `"'=HYPERLINK(""x"",""y"")"`],
    ['+1+1', `"'+1+1"`],
    ['-rf', `"'-rf"`],
    ['@SUM(A1)', `"'@SUM(A1)"`],
    [' =1+1', `"' =1+1"`],
    ['1234567890123456', `"'1234567890123456"`],
    ['1-2', `"'1-2"`],
    ['a\n=1+1,b', '"a\\n=1+1,b"'],
  ])('keeps %j as text in a spreadsheet', async (target, cell) => {
    const operations = [operation('DeleteVpc', { targets: [target] })];
    const { stdout } = await audit(createStore().append([verdictEvent({ operations })]), 'list', '--csv');

    expect(stdout).toContain(`,${cell},`);
  });

  test('says where it looked when there is nothing', async () => {
    const store = createStore();
    expect(await audit(store, 'list')).toMatchObject({
      exitCode: 0,
      stdout: `No calls found in ${store.directory}.\n`,
    });
  });
});

describe('verify', () => {
  test('names the keys that it trusted, and what it could not rule out', async () => {
    const store = createStore().append(EVENTS);
    const [[keyId, { file }]] = store.keys();
    const { exitCode, stdout } = await audit(store, 'verify');

    expect(exitCode).toBe(0);
    expect(stdout).toContain(`Trusted key ${keyId} (${file}) signed 4 records, from 1 to 4.`);
    expect(stdout).toMatch(/^Verified 4 records\..*pass --key.*pass --head/s);
  });

  test('trusts only the keys that it is given', async () => {
    const store = createStore().append(reads(2));
    const [{ file: older }] = store.keys().values();
    const { options, publicKey } = createKey();
    store.append(reads(1), options);
    writeFileSync(path.join(store.root, 'newer.pem'), publicKey.export({ format: 'pem', type: 'spki' }));

    const { exitCode, stdout } = await audit(store, 'verify', '--json', '--key', older);
    expect({ exitCode, ...JSON.parse(stdout) }).toMatchObject({ exitCode: 1, valid: false, sequence: 3 });
    expect(await audit(store, 'verify', '--key', older, '--key', 'newer.pem')).toMatchObject({ exitCode: 0 });
  });

  test('finds a cut tail with the last line of an earlier export', async () => {
    const store = createStore().append(EVENTS);
    await audit(store, 'export', 'earlier.jsonl');
    const head = readFileSync(path.join(store.root, 'earlier.jsonl'), 'utf8').trim().split('\n').at(-1);
    writeFileSync(path.join(store.root, 'head'), head);
    expect((await audit(store, 'verify', '--head', 'head')).stdout).toContain('Record 4 matches the signed head.');

    store.tamper('DELETE FROM records WHERE sequence > 1');
    const { exitCode, stdout } = await audit(store, 'verify', '--head', 'head');
    expect(exitCode).toBe(1);
    expect(stdout).toContain('Verification failed. Record 2 is missing');
  });

  test.each([
    ['absent.jsonl', 'absent.jsonl'],
    ['cloud-hitl', 'for a store, use --store'],
  ])('says what is wrong with the bundle %s', async (name, message) => {
    const result = await audit(createStore().append(EVENTS), 'verify', name);
    expect(result).toMatchObject({ exitCode: 1, stderr: expect.stringContaining(message) });
  });
});

describe('export', () => {
  test('makes a bundle that verifies elsewhere with only the public key', async () => {
    const store = createStore().append(EVENTS);
    const { file, publicKeys } = JSON.parse((await audit(store, 'export', '--json')).stdout);
    const elsewhere = createStore();
    cpSync(file, path.join(elsewhere.root, 'bundle.jsonl'));
    cpSync(publicKeys, path.join(elsewhere.root, 'keys'), { recursive: true });
    rmSync(store.directory, { recursive: true });

    const { exitCode, stdout } = await audit(elsewhere, 'verify', 'bundle.jsonl', '--key', 'keys');
    expect(exitCode).toBe(0);
    expect(stdout).toMatch(/^Verified 4 records/);
    expect(stdout).not.toContain('partial');
  });

  test('with a filter says that it is partial, and so does its verification', async () => {
    const store = createStore().append(EVENTS);
    const note = 'This export is partial. It holds only the calls that match: decision ask.';

    expect((await audit(store, 'export', 'part.jsonl', '--decision', 'ask')).stdout).toContain(note);
    expect((await audit(store, 'verify', 'part.jsonl')).stdout).toContain(note);
  });

  test('signs with the key in the settings', async () => {
    const store = createStore();
    writeFileSync(path.join(store.root, 'key.pem'), createKey().pem);
    writeFileSync(path.join(store.root, 'settings.json'), JSON.stringify({ audit: { key: 'file:../key.pem' } }));
    store.append(EVENTS, { key: 'file:../key.pem' });

    expect(await audit(store, 'export', '--config', 'settings.json')).toMatchObject({ exitCode: 0 });
    expect(store.keys().size).toBe(1);
  });

  test('refuses a store that does not verify', async () => {
    const store = createStore().append(EVENTS);
    store.tamper('DELETE FROM records WHERE sequence = 3');

    const { exitCode, stderr } = await audit(store, 'export');
    expect(exitCode).toBe(1);
    expect(stderr).toContain('Nothing was exported. Record 3 is missing');
  });
});

function audit({ root }, ...argv) {
  return runInProcess(['audit', ...argv], { home: root, env: { OPENCLAW_STATE_DIR: root } });
}
