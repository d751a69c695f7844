import { randomUUID } from 'node:crypto';
import path from 'node:path';
import { runInProcess } from '../helpers/cli.js';
import { createFolder, writeFiles } from '../helpers/folder.js';

export const deletion = 'aliyun ecs DeleteInstance --InstanceId i-1';

const shellTools = { claude: 'Bash', codex: 'Bash', gemini: 'run_shell_command', qwen: 'run_shell_command' };

/** A scratch home in which the command runs again and again, in this process. */
export function createMachine({ files = {}, env = {}, settings } = {}) {
  const home = createFolder({ 'work/.keep': '', ...files });
  const at = (name) => path.join(home, name);
  const write = (name, content) => writeFiles(home, { [name]: content });
  const configure = (values) => write('.cloud-hitl/settings.json', values);
  if (settings) {
    configure(settings);
  }

  const run = (argv, { more, ...options } = {}) =>
    runInProcess(argv, { home, cwd: at('work'), env: { NO_COLOR: '1', ...env, ...more }, ...options });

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
    call,
    approve: (code, input = 'y\n') => run(['approve', code], { input, isTTY: true }),
    pending: async () => JSON.parse((await run(['pending', '--json'])).stdout),
    /** Oldest first. */
    rows: async () => JSON.parse((await run(['audit', 'list', '--json'])).stdout).toReversed(),
  };
}
