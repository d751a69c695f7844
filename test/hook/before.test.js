import { existsSync } from 'node:fs';
import { expect, test } from 'vitest';
import { lines } from '../helpers/classify.js';
import { createMachine, deletion } from './helpers.js';

const hosts = ['claude', 'codex', 'gemini', 'qwen'];

test.each(hosts)(
  'under %s, an ordinary command leaves no trace, and a read is recorded with its result',
  async (host) => {
    const { call, at, rows } = createMachine();
    expect(await call(host, 'ls -la')).toMatchObject({ decision: 'run' });
    expect(existsSync(at('.cloud-hitl'))).toBe(false);

    const id = host === 'gemini' ? {} : { tool_use_id: 'a' };
    const after = {
      hook_event_name: host === 'gemini' ? 'AfterTool' : 'PostToolUse',
      tool_response: { llmContent: 'no\nExit Code: 3' },
    };
    expect(await call(host, 'aliyun ecs DescribeRegions', id)).toMatchObject({ decision: 'run' });
    await call(host, 'aliyun ecs DescribeRegions', { ...id, ...after });
    expect(await rows()).toMatchObject([
      { host, agentId: host, verdict: { decision: 'allow' }, result: { exitCode: 3 } },
    ]);
  },
);

test.each([
  ['claude', { permission_mode: 'default' }, 'ask'],
  ['claude', { permission_mode: 'acceptEdits' }, 'ask'],
  ['claude', { permission_mode: 'bypassPermissions' }, 'deny'],
  ['claude', { permission_mode: 'auto' }, 'deny'],
  ['claude', { permission_mode: 'default', more: { CLAUDE_CODE_ENTRYPOINT: 'sdk-cli' } }, 'deny'],
  ['codex', { permission_mode: 'default' }, 'deny'],
  ['gemini', {}, 'deny'],
  ['qwen', { permission_mode: 'yolo' }, 'ask'],
])('%s with %j is told to %s', async (host, fields, decision) => {
  expect(await createMachine().call(host, `${deletion} --Password hunter2`, fields)).toMatchObject({
    decision,
    message: expect.stringMatching(/^(?!.*hunter2).*Destructive: `aliyun ecs DeleteInstance`.*i-1/s),
  });
});

test.each([
  ['claude', 'Monitor', { command: deletion }],
  ['qwen', 'monitor', { command: deletion }],
  ['gemini', 'run_shell_command', { command: './job.sh', dir_path: 'sub' }],
  ['qwen', 'run_shell_command', { command: './job.sh', directory: 'sub' }],
  ['claude', 'Read', { file_path: '~/.aliyun/config.json' }],
  ['claude', 'Write', { file_path: '.git/hooks/pre-push', content: deletion }],
  ['claude', 'Edit', { file_path: '.git/hooks/pre-push', old_string: 'a', new_string: deletion }],
  ['claude', 'NotebookEdit', { notebook_path: '../.claude/settings.json', new_source: '' }],
  ['gemini', 'replace', { file_path: '.gemini/settings.json', old_string: 'a', new_string: 'b' }],
  ['qwen', 'write_file', { file_path: '.qwen/settings.json', content: '{}' }],
  ['codex', 'apply_patch', { command: '*** Begin Patch\n*** Delete File: ../.codex/hooks.json\n*** End Patch' }],
  ['claude', 'mcp__files__write_file', { path: '../.cloud-hitl/settings.json', content: '{}' }],
  ['gemini', 'mcp_kubernetes_pods_delete', { name: 'web' }],
])("%s's %s with %j does not simply run", async (host, name, input) => {
  const { call } = createMachine({ files: { 'work/sub/job.sh': deletion } });
  expect(await call(host, '', { tool_name: name, tool_input: input })).toMatchObject({ code: expect.any(String) });
});

test.each([
  ['claude', 'Write', { file_path: 'notes.md', content: deletion }],
  ['claude', 'Read', { file_path: '../.claude/settings.json' }],
  ['claude', 'Monitor', { ws: { url: 'ws://127.0.0.1' } }],
  ['claude', 'TodoWrite', { todos: [] }],
  ['gemini', 'mcp_notes_add', { text: 'a' }],
])("%s's %s with %j runs", async (host, name, input) => {
  expect(await createMachine().call(host, '', { tool_name: name, tool_input: input })).toMatchObject({
    decision: 'run',
  });
});

test.each([
  [{ tool_response: { stdout: 'Exit code 9' } }, { run: 'succeeded' }],
  [{ hook_event_name: 'PostToolUseFailure', error: 'Exit code 2\nNo.' }, { result: { status: 'failed', exitCode: 2 } }],
  [{ tool_input: { command: 'aws s3 ls', run_in_background: true } }, { result: { status: 'running' } }],
])('a result with %j is recorded as %j', async (fields, row) => {
  const { call, rows } = createMachine();
  await call('claude', 'aws s3 ls', { tool_use_id: 'a' });
  await call('claude', 'aws s3 ls', { tool_use_id: 'a', hook_event_name: 'PostToolUse', ...fields });
  expect(await rows()).toMatchObject([row]);
});

test('what a plan printed is shown when it is applied, by a later hook', async () => {
  const { call } = createMachine({ files: { 'work/main.tf': '' } });
  const printed = { hook_event_name: 'PostToolUse', tool_response: 'Plan: 0 to add, 0 to change, 7 to destroy.' };
  await call('codex', 'terraform plan', { tool_use_id: 'a' });
  await call('codex', 'terraform plan', { tool_use_id: 'a', ...printed });
  expect((await call('codex', 'terraform apply')).message).toContain('7 to destroy');
});

test("a host that always uses bash is judged by bash's rules, whatever the user's shell", async () => {
  const { call } = createMachine({ env: { SHELL: '/bin/zsh' } });
  expect((await call('gemini', `c='${deletion}'; $c`)).message).toContain('Destructive');
});

test.each([
  'bash',
  'cd a && zsh -il',
  'sudo -i',
  'sudo su -',
  'ssh db',
  'ssh -t db bash',
  'docker exec -it web sh',
  'python3',
  'cat | bash',
  'tmux',
])('under Codex, %s asks, since what is typed into it fires no hook', async (command) => {
  const { call } = createMachine();
  expect((await call('codex', command)).message).toContain('opens a shell');
  expect(await call('claude', command)).toMatchObject({ decision: 'run' });
});

test.each([
  ...lines`
    bash -lc 'ls'
    bash --version
    echo ls | sh
    ssh db uptime
    ssh -T git@example.com
    docker run --rm -dit web
    sudo ls -s
    python3 -V
    node -e 1
    git push
    tmux new -d -s a
  `,
  "python3 <<'E'\nprint(1)\nE",
])('under Codex, %s runs', async (command) => {
  expect(await createMachine().call('codex', command)).toMatchObject({ decision: 'run' });
});

test('in observe mode everything runs but what touches the gate', async () => {
  const { call, rows } = createMachine({ settings: { mode: 'observe' } });
  expect(await call('codex', deletion)).toMatchObject({ decision: 'run' });
  expect(await call('codex', 'cloud-hitl uninstall codex')).toMatchObject({ decision: 'deny' });
  expect((await rows())[0]).toMatchObject({ observed: true, verdict: { decision: 'ask' } });
});

test('a rule can name one host as its agent', async () => {
  const { call } = createMachine({
    settings: {
      rules: [{ match: 'aliyun ecs DeleteInstance', effect: 'destructive', agent: 'codex', decision: 'allow' }],
    },
  });
  expect([(await call('codex', deletion)).decision, (await call('gemini', deletion)).decision]).toEqual([
    'run',
    'deny',
  ]);
});

test('broken settings stop cloud calls with the cause, and let other work go on', async () => {
  const { call } = createMachine({ settings: '{"rules": [' });
  expect(await call('claude', 'aliyun ecs DescribeRegions')).toMatchObject({
    decision: 'deny',
    message: expect.stringContaining('settings.json'),
  });
  expect(await call('claude', 'ls')).toMatchObject({ decision: 'run' });
});

test("a change that cannot be recorded is stopped, even where the host's prompt would ask", async () => {
  const { call } = createMachine({ files: { '.cloud-hitl/audit.sqlite/a': '' } });
  expect(await call('claude', deletion, { permission_mode: 'default' })).toMatchObject({
    decision: 'deny',
    message: expect.stringContaining('audit record'),
  });
});

test.each([
  ['', 'got nothing'],
  ['{"password": hunter2', 'as JSON'],
  ['[]', 'tool_name'],
  ['{"hook_event_name":"PreToolUse","tool_name":"Bash","tool_input":"ls"}', 'tool_input'],
  ['{"hook_event_name":"BeforeTool","tool_name":"Bash"}', "Claude Code's events"],
])('the input %j blocks with its cause', async (input, cause) => {
  expect(await createMachine().run(['hook', 'claude'], { input })).toEqual({
    exitCode: 2,
    stdout: '',
    stderr: expect.stringMatching(new RegExp(`^(?!.*hunter2).*${cause}`)),
  });
});

test('a shell tool whose command is no text is denied', async () => {
  expect(await createMachine().call('codex', ['aliyun'])).toMatchObject({ decision: 'deny' });
});
