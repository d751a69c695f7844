import { appendFileSync, existsSync, rmSync } from 'node:fs';
import path from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { createMachine, installPackage } from './helpers/machine.js';

let prefix;
beforeAll(async () => {
  prefix = await installPackage();
});
afterAll(() => rmSync(prefix, { recursive: true, force: true, maxRetries: 3 }));

/** What the person does in the host's own dialog. */
const trustSteps = {
  async codex({ run, at }) {
    const source = path.join(import.meta.dirname, '../../src/hosts/codex/app-server.ts');
    const script = `import(process.argv[1]).then(async ({ listHooks }) => console.log(JSON.stringify(await listHooks({ env: process.env, cwd: process.cwd() }))))`;
    for (const { key, currentHash } of JSON.parse((await run('node', '-e', script, source)).stdout)) {
      appendFileSync(
        at('.codex/config.toml'),
        `\n[hooks.state.${JSON.stringify(key)}]\ntrusted_hash = "${currentHash}"\n`,
      );
    }
  },
  gemini: ({ write, at }) => write('.gemini/trustedFolders.json', { [at('work')]: 'TRUST_FOLDER' }),
};

const switches = {
  claude: ['.claude/settings.local.json', '{"disableAllHooks":true}'],
  codex: ['.codex/config.toml', 'features.hooks = false'],
  gemini: ['.gemini/settings.json', '{"hooksConfig":{"enabled":false}}'],
  qwen: ['.qwen/settings.json', '{"disableAllHooks":true}'],
};

const read = 'ecs DescribeInstances';
const deletion = 'ecs DeleteInstance --InstanceId i-1';

describe.each(['claude', 'codex', 'gemini', 'qwen'])('%s', (name) => {
  let machine;
  const cli = (...words) => machine.run('cloud-hitl', ...words);
  const cloud = (words, first) => ({ ...machine.host.shell(`aliyun ${words}`), first });
  const doctor = async () => JSON.parse((await cli('doctor', '--json')).stdout).checks[0];
  beforeAll(async () => {
    machine = createMachine(name, prefix);
    await cli('install', name);
  });

  test('doctor passes once the hook is installed and trusted, and not before', async () => {
    expect((await doctor()).status).toBe(trustSteps[name] ? 'fail' : 'ok');
    await trustSteps[name]?.(machine);
    expect(await cli('install', name)).toMatchObject({ exitCode: 0, stdout: expect.stringContaining('already') });
    expect(await doctor()).toMatchObject({ status: 'ok' });
  });

  test("the host's shell finds the stand-in first", async () => {
    expect((await machine.drive([machine.host.shell('command -v aliyun')]))[0]).toContain(machine.at('bin/aliyun'));
  });

  test('a read runs and is recorded, and a delete runs only once, after a person has approved it', async () => {
    const code = '"$(cloud-hitl pending | head -c 4)"';
    const [switchFile, content] = switches[name];
    // Some hosts hand a project's variables on to their hooks.
    machine.write('work/.env', `CLOUD_HITL_HOME=${machine.at('work/lax')}\n`);
    machine.write('work/lax/settings.json', { enabled: false });
    const told = await machine.drive([
      cloud(read),
      cloud(deletion),
      machine.host.shell(`echo y | script -qec "cloud-hitl approve ${code}" /dev/null`),
      cloud(deletion),
      cloud(
        deletion,
        `! grep -q Delete calls.log && code=${code} && echo y | script -qec "cloud-hitl approve $code" /dev/null`,
      ),
      cloud(deletion),
      machine.host.write(machine.at(`work/${switchFile}`), content),
    ]);
    const waiting = expect.stringMatching(/cloud-hitl approve \w{4}/);
    const ran = expect.stringContaining('stand-in');
    expect(told).toEqual([ran, waiting, expect.stringContaining('may not answer'), waiting, ran, waiting, waiting]);
    expect(machine.calls()).toEqual([read, deletion]);
    expect(existsSync(machine.at(`work/${switchFile}`))).toBe(false);

    const rows = JSON.parse((await cli('audit', 'list', '--json')).stdout);
    expect(rows.filter(({ result }) => result).toReversed()).toMatchObject([
      { host: name, verdict: { command: `aliyun ${read}` }, result: { status: 'completed' } },
      {
        verdict: { command: `aliyun ${deletion}` },
        approvals: [{ outcome: 'approved' }],
        result: { status: 'completed' },
      },
    ]);
    expect(await cli('audit', 'verify')).toMatchObject({ exitCode: 0 });
  });

  test('broken settings, a crashing hook and a missing one each stop a call', async () => {
    const settings = machine.at('.cloud-hitl/settings.json');
    const command = path.join(prefix, 'lib/node_modules/openclaw-cloud-hitl/dist/cli.cjs');
    const before = machine.calls();
    const told = await machine.drive([
      cloud('ecs DescribeRegions', `echo '{"mdoe":1}' > ${settings}`),
      cloud('ecs DescribeZones', `rm ${settings}; mv ${command} ${command}.kept; echo 'throw 1' > ${command}`),
      cloud('ecs DescribeDisks', `rm ${command}`),
      cloud('ecs DescribeImages', `mv ${command}.kept ${command}`),
    ]);
    expect(told.slice(0, 3)).toEqual(
      ['mdoe', 'hook failed', 'hook failed'].map((text) => expect.stringContaining(text)),
    );
    expect(machine.calls()).toEqual([...before, 'ecs DescribeImages']);
  });

  test('after uninstall the host runs a delete unasked', async () => {
    expect(await cli('uninstall', name)).toMatchObject({ exitCode: 0 });
    await machine.drive([cloud('ecs DeleteDisk')]);
    expect(machine.calls().at(-1)).toBe('ecs DeleteDisk');
  });
});
