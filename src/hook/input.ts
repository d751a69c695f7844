import path from 'node:path';
import type { Action, FileAction } from '../model/action.ts';
import { isRecord } from '../model/record.ts';
import { describeValue } from '../settings/issues.ts';
import type { HookInput, Stop } from './types.ts';

/** A host's own tools, by what they do. */
export type ToolNames = { shell: readonly string[]; write: readonly string[]; read: readonly string[] };

const pathKeys = [
  'file_path',
  'notebook_path',
  'absolute_path',
  'path',
  'paths',
  'dir_path',
  'include',
  'source',
  'destination',
];
const changesFiles = /write|edit|patch|replace|create|move|rename|copy|delete|remove/i;

/** The hook's input. The errors never quote it, since it may hold a secret. */
export function parseInput(text: string): HookInput {
  let input: unknown;
  try {
    input = JSON.parse(text.replace(/^\uFEFF/, ''));
  } catch {
    throw new Error(`Expected the hook's input as JSON, got ${text.trim() === '' ? 'nothing' : 'other text'}.`);
  }

  if (!isRecord(input) || typeof input.hook_event_name !== 'string' || typeof input.tool_name !== 'string') {
    throw new Error(`Expected "hook_event_name" and "tool_name" in the hook's input.`);
  }

  if (!isRecord(input.tool_input ?? {})) {
    throw new Error(`Expected "tool_input" to be an object, got ${describeValue(input.tool_input)}.`);
  }

  return { ...input, tool_input: input.tool_input ?? {} } as HookInput;
}

/** What a call of one of these tools, or of an MCP tool, wants. `folder` is where a shell tool was told to start. */
export function readActions(
  { tool_name: name, tool_input: input, cwd }: HookInput,
  tools: ToolNames,
  folder?: unknown,
): Action[] {
  if (tools.shell.includes(name)) {
    if (typeof input.command !== 'string') {
      throw new TypeError(`Expected the command of ${name} to be text, got ${typeof input.command}.`);
    }

    const start =
      typeof folder === 'string' && (cwd || path.isAbsolute(folder)) ? path.resolve(cwd ?? '', folder) : cwd;
    return [{ kind: 'shell', command: input.command, cwd: start }];
  }

  const isMcp = name.startsWith('mcp__');
  const writes = isMcp ? changesFiles.test(name.split('__').at(-1)!) : tools.write.includes(name);
  const paths = isMcp || writes || tools.read.includes(name) ? listTexts([input], pathKeys) : [];
  const change = writes ? ({ access: 'write', ...readChange(input) } as const) : ({ access: 'read' } as const);
  return [
    ...(isMcp ? [{ kind: 'tool', name, input, cwd } as const] : []),
    ...(paths.length > 0 ? [{ kind: 'file', paths, ...change, cwd } as const] : []),
  ];
}

/** The reply that most hosts take. */
export function toPermissionDecision({ decision, message }: Stop): object {
  return {
    hookSpecificOutput: {
      hookEventName: 'PreToolUse',
      permissionDecision: decision,
      permissionDecisionReason: message,
    },
  };
}

/** How a call ended. Hosts tell an exit code only in the text for the model, if at all. */
export function readResult(input: HookInput): { status: string; exitCode?: number; output: string } {
  const { tool_name: name, tool_input: parameters, tool_response: response, error } = input;
  const fields = isRecord(response) ? response : { stdout: response };
  const told = listTexts([fields, { llmContent: error }], ['llmContent']).join('\n');
  const code = [...told.matchAll(/^Exit code:? (\d+)$/gim)].at(-1)?.[1];
  const isFailed = error || fields.error || fields.isError || fields.interrupted;
  const goesOn = parameters.run_in_background || parameters.is_background || name.toLowerCase() === 'monitor';
  return {
    status: isFailed ? 'failed' : goesOn ? 'running' : 'completed',
    exitCode: code === undefined ? undefined : Number(code),
    output: [...listTexts([fields], ['stdout', 'stderr']), told].join('\n').trim() || JSON.stringify(response ?? ''),
  };
}

function readChange(input: Record<string, unknown>): Pick<FileAction, 'content' | 'edits'> {
  const edits = [input, input.edits]
    .flat()
    .filter(isRecord)
    .map((edit) => ({
      before: listTexts([edit], ['old_string', 'oldText']).join(''),
      after: listTexts([edit], ['new_string', 'new_source', 'newText']).join(''),
    }));
  return typeof input.content === 'string'
    ? { content: input.content }
    : { edits: edits.filter(({ before, after }) => before || after) };
}

function listTexts(objects: ReadonlyArray<Record<string, unknown>>, keys: readonly string[]): string[] {
  return objects
    .flatMap((object) => keys.flatMap((key) => object[key]))
    .filter((value): value is string => typeof value === 'string' && value !== '');
}
