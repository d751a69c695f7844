import { quote } from 'shell-quote';
import { classifyCommand } from '../../../classify/command.ts';
import type { Classification } from '../../../classify/types.ts';
import type { ToolEvent } from '../types.ts';
import { readExec } from './exec.ts';
import { readFileTool } from './files.ts';
import { readScheduled } from './scheduled.ts';
import type { Place, Reading } from './types.ts';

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

const nothing: Reading = { classify: (): Classification => ({ findings: [], command: '', scripts: [] }) };

/** Turns each of the host's ways to run a command, touch a file or change the gate into something to classify. */
export function readToolCall(event: ToolEvent, place: Place): Reading {
  const { toolName, params } = event;
  // Code mode's `exec` holds JavaScript, and each tool call that it makes comes through the hook by itself.
  if (event.toolKind === 'code_mode_exec') {
    return nothing;
  }

  switch (toolName) {
    case 'exec':
    case 'gateway_exec':
    case 'node_exec':
    case 'sandbox_exec': {
      return readExec(toolName === 'node_exec' ? { ...params, host: 'node' } : params, place);
    }

    case 'process':
    case 'terminal': {
      return place.runtime.terminals.read(event, place) ?? nothing;
    }

    case 'automations':
    case 'cron': {
      return readScheduled(params, place);
    }

    default: {
      const words = toHostCommand(event);
      return words
        ? { classify: () => classifyCommand(quote(['openclaw', ...words]), place.runtime.classifyOptions) }
        : (readFileTool(event, place) ?? nothing);
    }
  }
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

    case 'message':
    case 'sessions_send':
    case 'conversations_send':
    case 'conversations_turn': {
      return /^\s*\/approve\b/i.test(String(message)) ? ['agent', '--message', String(message)] : undefined;
    }

    default: {
      return undefined;
    }
  }
}
