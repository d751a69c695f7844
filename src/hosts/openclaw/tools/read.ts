import type { Action } from '../../../model/action.ts';
import { quoteWords } from '../../../text/quote.ts';
import { findCommands } from '../jobs.ts';
import type { ToolEvent } from '../types.ts';
import { readExec } from './exec.ts';
import { readFileTool } from './files.ts';
import type { Reading, Turn } from './types.ts';

const readOnlyTools = new Set([
  'read',
  'ls',
  'grep',
  'find',
  'view_image',
  'pdf',
  'web_search',
  'web_fetch',
  'memory_get',
  'memory_search',
  'agents_list',
  'session_status',
  'sessions_list',
  'sessions_history',
  'sessions_search',
  'tool_search',
  'wait',
]);

/** Turns each of the host's ways to run a command, touch a file, call a server or change the gate into actions. */
export function readToolCall(event: ToolEvent, turn: Turn): Reading {
  const { toolName, params } = event;
  // Code mode's `exec` holds JavaScript, and each tool call that it makes comes through the hook by itself.
  if (event.toolKind === 'code_mode_exec') {
    return { actions: [] };
  }

  switch (toolName) {
    case 'exec':
    case 'gateway_exec':
    case 'node_exec':
    case 'sandbox_exec': {
      return readExec(toolName === 'exec' ? params : { ...params, host: toolName.replace('_exec', '') }, turn);
    }

    case 'process':
    case 'terminal': {
      return turn.terminals.read(event, turn) ?? { actions: [] };
    }

    // A job's command runs later with no hook, so it is judged when the job is set up.
    case 'automations':
    case 'cron': {
      return { actions: [{ kind: 'shell', command: findCommands(params).join('\n'), cwd: turn.run.cwd }] };
    }

    default: {
      const words = toHostCommand(event);
      return {
        actions: words
          ? [{ kind: 'shell', command: quoteWords(['openclaw', ...words]) }]
          : [...readServerTool(event, turn), ...readFileTool(event, turn)],
      };
    }
  }
}

// The host calls an MCP server's tool `SERVER__TOOL`, and a harness may pass on a name of its own.
function readServerTool({ toolName, params }: ToolEvent, { run }: Turn): Action[] {
  return toolName.includes('__')
    ? [{ kind: 'tool', name: toolName.replace(/^(?!mcp__)/, 'mcp__'), input: params, cwd: run.cwd }]
    : [];
}

export function isReadOnlyTool({ toolName, toolKind }: ToolEvent): boolean {
  return readOnlyTools.has(toolName) || toolKind === 'code_mode_exec';
}

// These tools do what an `openclaw` command does, so its grammar judges them too.
function toHostCommand({ toolName, params }: ToolEvent): string[] | undefined {
  const { action, pluginId, packageName, message } = params;
  switch (toolName) {
    case 'plugins': {
      return ['plugins', String(action), ...[pluginId ?? packageName ?? []].flat().map(String)];
    }

    case 'gateway': {
      return ['gateway', 'call', String(action), '--params', JSON.stringify(params)];
    }

    // It hands a request in plain words to a model that may change any setting.
    case 'openclaw': {
      return /hitl|plugin|approv|hook|gate\b|插件|审批/i.test(String(message))
        ? ['gateway', 'call', 'openclaw.chat', '--params', JSON.stringify({ message })]
        : undefined;
    }

    case 'sessions_spawn': {
      return String(params.runtime).trim().toLowerCase() === 'acp'
        ? ['acp', 'spawn', String(params.agentId ?? '')]
        : undefined;
    }

    case 'message':
    case 'sessions_send':
    case 'conversations_send':
    case 'conversations_turn': {
      return /^\s*\/(?:approve|hitl\s+\w)/i.test(String(message)) ? ['agent', '--message', String(message)] : undefined;
    }

    default: {
      return undefined;
    }
  }
}
