import path from 'node:path';
import grammar from '../../../grammars/gemini.json' with { type: 'json' };
import { defineGrammar } from '../../grammar/grammar.ts';
import { readActions } from '../../hook/input.ts';
import type { Hook } from '../../hook/types.ts';
import { isRecord } from '../../model/record.ts';
import { because } from './reasons.ts';

const tools = {
  shell: ['run_shell_command'],
  write: ['write_file', 'replace'],
  read: ['read_file', 'read_many_files', 'grep_search', 'search_file_content'],
};

export const gemini: Hook = {
  name: 'gemini',
  title: 'Gemini CLI',
  grammar: defineGrammar(grammar),
  events: { before: 'BeforeTool', after: ['AfterTool'] },
  shell: 'bash',
  read(input) {
    // Its own name for such a tool, `mcp_SERVER_TOOL`, does not say where the server's name ends.
    const { mcp_context: mcp, tool_name: own } = input;
    const toolName = isRecord(mcp)
      ? `mcp__${mcp.server_name}__${mcp.tool_name}`
      : own.replace(/^mcp_([^_]+)_/, 'mcp__$1__');
    return { toolName, actions: readActions({ ...input, tool_name: toolName }, tools, input.tool_input.dir_path) };
  },
  // Its own prompt hangs a headless run, which nothing in the input tells from an attended one.
  asks: () => 'code',
  // The agent is told the reason, and the person sees only the system message.
  reply: ({ message }) => ({ decision: 'deny', reason: message, systemMessage: message.split('\n\n')[0] }),
  settingsFile: ({ env, home }) => path.resolve(env.GEMINI_CLI_HOME || home, '.gemini/settings.json'),
  // In milliseconds. It runs the call once this is over, so it is far beyond the hook's own deadline.
  fields: { name: 'cloud-hitl', timeout: 3_600_000 },
  trustStep: because('trust'),
  findObstacle: async (user) => (await import('./trust.ts')).findObstacle(gemini.settingsFile(user), user),
};
