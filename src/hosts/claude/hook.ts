import path from 'node:path';
import grammar from '../../../grammars/claude.json' with { type: 'json' };
import { defineGrammar } from '../../grammar/grammar.ts';
import { readActions, toPermissionDecision } from '../../hook/input.ts';
import type { Hook } from '../../hook/types.ts';

const tools = {
  shell: ['Bash', 'Monitor', 'PowerShell'],
  write: ['Write', 'Edit', 'MultiEdit', 'NotebookEdit'],
  read: ['Read', 'Grep'],
};

// In these its prompt was seen to reach the person. Of `auto` and `bypassPermissions`, users report that it does not.
const promptingModes = ['default', 'manual', 'acceptEdits', 'plan'];

export const claude: Hook = {
  name: 'claude',
  title: 'Claude Code',
  grammar: defineGrammar(grammar),
  events: { before: 'PreToolUse', after: ['PostToolUse', 'PostToolUseFailure'] },
  // A monitor may watch a socket, and then has no command.
  read: (input) => ({
    toolName: input.tool_name,
    actions: input.tool_name === 'Monitor' && input.tool_input.command === undefined ? [] : readActions(input, tools),
  }),
  // Any entry point but the terminal's is a program, such as `claude -p` or an editor.
  asks: ({ permission_mode: mode }, env) =>
    (env.CLAUDE_CODE_ENTRYPOINT ?? 'cli') === 'cli' && promptingModes.includes(String(mode)) ? 'prompt' : 'code',
  reply: toPermissionDecision,
  settingsFile: ({ env, home }) => path.resolve(env.CLAUDE_CONFIG_DIR || path.join(home, '.claude'), 'settings.json'),
  fields: { timeout: 60, onFailure: 'block' },
  async findObstacle(user) {
    const { findSwitchInFiles, findSwitchInVariables } = await import('../../hook/install/switches.ts');
    const project = ['settings.json', 'settings.local.json'].map((name) => path.join(user.cwd, '.claude', name));
    const managed = ['/etc/claude-code', '/Library/Application Support/ClaudeCode'].map((folder) =>
      path.join(folder, 'managed-settings.json'),
    );
    return (
      findSwitchInFiles(
        [claude.settingsFile(user), ...project, ...managed],
        (values) => ['disableAllHooks', 'allowManagedHooksOnly'].find((name) => values[name] === true) ?? false,
      ) ?? findSwitchInVariables(['CLAUDE_CODE_SAFE_MODE', 'CLAUDE_CODE_SIMPLE'], user.env)
    );
  },
};
