import path from 'node:path';
import grammar from '../../../grammars/codex.json' with { type: 'json' };
import { defineGrammar } from '../../grammar/grammar.ts';
import { readActions, toPermissionDecision } from '../../hook/input.ts';
import type { Hook } from '../../hook/types.ts';
import { readPatch } from '../patch.ts';
import { because } from './reasons.ts';

const tools = { shell: ['Bash'], write: [], read: ['view_image'] };
const mayStayOpen = /sh\b|\b(?:su|sudo|python|node|docker|podman|tmux|screen|script)/;

export const codex: Hook = {
  name: 'codex',
  title: 'Codex',
  grammar: defineGrammar(grammar),
  events: { before: 'PreToolUse', after: ['PostToolUse'] },
  read(input) {
    // A patch may also come as a shell command, which Codex applies by itself.
    const { tool_name: toolName, tool_input: parameters, cwd } = input;
    const text = String(parameters.command ?? '');
    const isPatch = toolName === 'apply_patch' || /\bapply_?patch\b/.test(text);
    return { toolName, actions: [...readActions(input, tools), ...(isPatch ? readPatch(text, cwd) : [])] };
  },
  findUnseen: async (command) =>
    mayStayOpen.test(command) ? (await import('./open-shell.ts')).findOpenShells(command) : [],
  // It takes `ask` for a failure of the hook.
  asks: () => 'code',
  reply: toPermissionDecision,
  settingsFile: ({ env, home }) => path.resolve(env.CODEX_HOME || path.join(home, '.codex'), 'hooks.json'),
  fields: { timeout: 60, onFailure: 'block' },
  trustStep: because('trust'),
  findObstacle: async (user) => (await import('./trust.ts')).findObstacle(user),
};
