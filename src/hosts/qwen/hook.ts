import path from 'node:path';
import grammar from '../../../grammars/qwen.json' with { type: 'json' };
import { defineGrammar } from '../../grammar/grammar.ts';
import { readActions, toPermissionDecision } from '../../hook/input.ts';
import type { Hook } from '../../hook/types.ts';

const tools = {
  shell: ['run_shell_command', 'monitor'],
  write: ['write_file', 'edit', 'notebook_edit'],
  read: ['read_file', 'read_many_files', 'grep_search'],
};

export const qwen: Hook = {
  name: 'qwen',
  title: 'Qwen Code',
  grammar: defineGrammar(grammar),
  events: { before: 'PreToolUse', after: ['PostToolUse', 'PostToolUseFailure'] },
  shell: 'bash',
  read: (input) => ({ toolName: input.tool_name, actions: readActions(input, tools, input.tool_input.directory) }),
  // It prompts in every mode, and denies when it runs headless, which nothing in the input tells.
  asks: () => 'both',
  reply: toPermissionDecision,
  settingsFile: ({ env, home }) => path.resolve(env.QWEN_HOME || path.join(home, '.qwen'), 'settings.json'),
  fields: { name: 'cloud-hitl', timeout: 60 },
  async findObstacle(user) {
    const { findSwitchInFiles, findSwitchInVariables } = await import('../../hook/install/switches.ts');
    const files = [qwen.settingsFile(user), path.join(user.cwd, '.qwen/settings.json')];
    return (
      findSwitchInFiles(files, ({ disableAllHooks }) => disableAllHooks === true && 'disableAllHooks') ??
      findSwitchInVariables(['QWEN_CODE_SAFE_MODE', 'QWEN_CODE_SIMPLE'], user.env)
    );
  },
};
