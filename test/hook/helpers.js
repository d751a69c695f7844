import { randomUUID } from 'node:crypto';
import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { Readable, Writable } from 'node:stream';
import { createCliContext } from '../../src/cli/context.ts';
import { runCli } from '../../src/cli/run.ts';
import { createFolder } from '../helpers/folder.js';

export const deletion = 'aliyun ecs DeleteInstance --InstanceId i-1';

const shellTools = { claude: 'Bash', codex: 'Bash', gemini: 'run_shell_command', qwen: 'run_shell_command' };

/** A scratch home in which the command runs again and again, in this process. */
export function createMachine({ files = {}, env = {}, settings } = {}) {
  const home = createFolder();
  const at = (name) => path.join(home, name);
  const write = (name, content) => {
    mkdirSync(path.dirname(at(name)), { recursive: true });
    writeFileSync(at(name), typeof content === 'string' ? content : JSON.stringify(content), { mode: 0o700 });
  };
  const configure = (values) => write('.cloud-hitl/settings.json', values);
  Object.entries({ 'work/.keep': '', ...files }).forEach(([name, content]) => write(name, content));
  if (settings) {
    configure(settings);
  }

  async function run(argv, { input = '', isTTY = false, more } = {}) {
    const written = { stdout: '', stderr: '' };
    const [stdout, stderr] = ['stdout', 'stderr'].map((name) =>
      Object.assign(new Writable({ write: (chunk, _, done) => done(void (written[name] += chunk)) }), { isTTY }),
    );
    const stdin = Object.assign(Readable.from([input]), { isTTY });
    const context = createCliContext({
      env: { NO_COLOR: '1', ...env, ...more },
      home,
      cwd: at('work'),
      stdin,
      stdout,
      stderr,
    });
    return { exitCode: await runCli(argv, context), ...written };
  }

  /** A hook's input for a shell command, or for the tool that `fields` name. */
  const toInput = (host, command, fields) => ({
    session_id: 'one',
    cwd: at('work'),
    hook_event_name: host === 'gemini' ? 'BeforeTool' : 'PreToolUse',
    tool_name: shellTools[host],
    tool_input: { command },
    tool_use_id: host === 'gemini' ? undefined : randomUUID(),
    ...fields,
  });

  /** Resolves with the decision, which is `run` when the hook prints nothing, its message, and any code in that. */
  async function call(host, command, { more, ...fields } = {}) {
    const { exitCode, stdout, stderr } = await run(['hook', host], {
      input: JSON.stringify(toInput(host, command, fields)),
      more,
    });
    if (exitCode !== 0) {
      throw new Error(stderr);
    }

    const { hookSpecificOutput: output, ...reply } = JSON.parse(stdout || '{"decision":"run"}');
    const message = output?.permissionDecisionReason ?? reply.reason;
    return {
      decision: output?.permissionDecision ?? reply.decision,
      message,
      code: /approve (\w{4})/.exec(message)?.[1],
    };
  }

  return {
    home,
    at,
    write,
    configure,
    run,
    toInput,
    call,
    approve: (code, input = 'y\n') => run(['approve', code], { input, isTTY: true }),
    pending: async () => JSON.parse((await run(['pending', '--json'])).stdout),
    /** Oldest first. */
    rows: async () => JSON.parse((await run(['audit', 'list', '--json'])).stdout).toReversed(),
  };
}
