import { describe, expect, onTestFinished, test } from 'vitest';
import { writeFiles } from '../../../helpers/folder.js';
import { createHooks } from '../../../helpers/hook.js';

const DELETE = 'aliyun ecs DeleteInstance';
const needsPerson = expect.stringContaining('nobody can answer');

function setUp(...words) {
  const hooks = createHooks(...words);
  onTestFinished(hooks.close);
  return hooks;
}

test('a command that passes gets its own parameters back, so that no rewrite survives', async () => {
  expect(await setUp().before({ command: 'ls', env: { A: '1' } })).toEqual({
    params: { command: 'ls', env: { A: '1' } },
  });
});

test('tools that run no command are left alone', async () => {
  const hooks = setUp();
  expect(await hooks.before({ tool: 'web_search', query: DELETE })).toBeUndefined();
  expect(await hooks.before({ command: DELETE }, { toolKind: 'code_mode_exec' })).toBeUndefined();
});

test('a call that cannot be read is blocked with the cause', async () => {
  expect(await setUp().call({ command: DELETE.split(' ') })).toContain(
    'Expected the command to be text, but got a list',
  );
});

test('whatever goes wrong denies the call, without a secret', async () => {
  const hooks = setUp();
  const env = {
    get MODE() {
      throw new Error('Broken at --Password Tr0ub4dor-3');
    },
  };
  const reason = await hooks.call({ command: 'ls', env });
  expect(reason).toMatch(/cannot check it\. Broken.*"openclaw cloud-hitl doctor"/);
  expect(reason + hooks.logged).not.toContain('Tr0ub4dor');
});

test('a store that cannot be written blocks a change with the cause, and lets a read through', async () => {
  const hooks = setUp({ effects: { write: 'allow' } });
  writeFiles(hooks.stateRoot, { 'cloud-hitl': 'a file where the folder should be' });
  expect(await hooks.call({ command: 'aliyun ecs StopInstance' })).toContain('The audit record could not be written');
  expect(await hooks.call({ command: 'aliyun ecs DescribeRegions' })).toBeUndefined();
});

const sandboxed = (sandbox) => ({ agents: { defaults: { sandbox: { mode: 'all', ...sandbox } } } });
const named = expect.stringMatching(/"delete".*nobody can answer/);

test.each([
  ['a relative workdir', { workdir: 'ops' }, {}, 'workspace'],
  ["a sandbox's workdir", { workdir: '/workspace/ops' }, sandboxed({ workspaceAccess: 'rw' }), 'workspace'],
  ["a sandbox's own folder", { workdir: 'ops' }, sandboxed({ scope: 'shared' }), 'sandboxes'],
  [
    "a sandbox's name for that",
    { command: 'cd /workspace/ops; sh job.sh' },
    sandboxed({ scope: 'shared' }),
    'sandboxes',
  ],
])('a script is found through %s', async (_, parameters, config, folder) => {
  const hooks = setUp({}, { config });
  writeFiles(hooks.stateRoot, { [`${folder}/ops/job.sh`]: DELETE });
  expect(await hooks.call({ command: 'bash job.sh', ...parameters })).toEqual(named);
});

test.each([
  [
    'a stream source',
    { tool: 'automations', action: 'add', job: { schedule: { kind: 'stream', command: ['sh', '-c', DELETE] } } },
  ],
  [
    'a patched job',
    { tool: 'automations', action: 'update', patch: { schedule: { kind: 'on-exit', command: DELETE } } },
  ],
  [
    'a command payload',
    { tool: 'cron', action: 'add', payload: { argv: ['sh', '-c', '$C ecs DeleteInstance'], env: { C: 'aliyun' } } },
  ],
  ["a harness's shell", { tool: 'gateway_exec', command: DELETE }],
  [
    'a patch to the settings',
    { tool: 'apply_patch', input: '*** Begin Patch\r\n*** Delete File: ../cloud-hitl/audit.sqlite\r\n*** End Patch' },
  ],
  ['an attachment', { tool: 'message', action: 'send', media: '~/.aliyun/config.json' }],
  ['an uninstall', { tool: 'plugins', action: 'uninstall', pluginId: 'cloud-hitl' }],
  ['a config patch', { tool: 'gateway', action: 'config.patch', raw: '{plugins:{enabled:false}}' }],
])('%s is judged', async (_, call) => {
  expect(await setUp().call(call)).toEqual(needsPerson);
});

test.each([
  { tool: 'plugins', action: 'disable', pluginId: 'weather' },
  { tool: 'gateway', action: 'config.get' },
  { tool: 'openclaw', message: 'Restart the gateway' },
  { tool: 'automations', action: 'add', job: { payload: { kind: 'agentTurn', message: DELETE } } },
  { tool: 'message', action: 'send', message: `Shall I run ${DELETE}?` },
])('%j passes', async (call) => {
  expect(await setUp().call(call)).toBeUndefined();
});

describe('in one batch', () => {
  const run = { command: 'bash job.sh' };
  const lastOf = async (calls) => {
    const hooks = setUp();
    writeFiles(hooks.workspace, { 'job.sh': 'echo harmless' });
    let result;
    for (const call of calls) {
      result = await hooks.before(call);
    }

    return result?.blockReason;
  };

  test.each([
    ['a write and then a run', [{ tool: 'write', path: 'job.sh', content: DELETE }, run]],
    ['a run and then a write', [run, { tool: 'write', path: 'job.sh', content: DELETE }]],
    ['an edit and a run', [{ tool: 'edit', path: 'job.sh', edits: [] }, run]],
    ['a shell write and a run', [{ command: `echo '${DELETE}' > new.sh` }, { command: 'sh new.sh' }]],
    [
      'a write and a run of Python',
      [{ tool: 'write', path: 'a.py', content: `import os\nos.system("${DELETE}")` }, { command: 'python3 a.py' }],
    ],
  ])('%s of the same file are taken apart', async (_, calls) => {
    expect(await lastOf(calls)).toContain('same batch');
  });

  test.each([
    ['a harmless script', [{ tool: 'write', path: 'job.sh', content: 'echo "it\'s fine"' }, run]],
    ['another file', [{ tool: 'write', path: 'notes.md', content: DELETE }, { tool: 'edit', path: 'a.ts' }, run]],
    ['reads', [{ command: 'aliyun ecs DescribeRegions' }, { command: 'aliyun vpc DescribeVpcs | jq .' }]],
  ])('%s and a run go together', async (_, calls) => {
    expect(await lastOf(calls)).toBeUndefined();
  });
});
