import { hash } from 'node:crypto';
import type { Classification } from '../classify/types.ts';
import { listScope } from '../model/scope.ts';
import { isRecord } from '../model/record.ts';
import type { ToolCall } from './types.ts';

/** Parameters that change how a command is shown or awaited but not what it does. A model may vary them on a repeat. */
const cosmetic = new Set(['title', 'yieldMs', 'background', 'timeoutSeconds']);

/** Names one exact call in one chat session. */
export function callKey({ agentId, sessionKey, toolName, parameters }: ToolCall): string {
  const essential = Object.entries(parameters).filter(([name]) => toolName !== 'exec' || !cosmetic.has(name));
  return digest([agentId, sessionKey, toolName, sortKeys(Object.fromEntries(essential))]);
}

/** What the person approved beyond the call's own text: its scripts, and the profile and region that it resolves to. */
export function fingerprint({ command, scripts, findings }: Classification): string {
  const operations = findings.map(({ operation }) => [operation.command, operation.effect, listScope(operation)]);
  return digest([command, scripts, operations]);
}

function sortKeys(value: unknown): unknown {
  if (!isRecord(value)) {
    return value;
  }

  const names = Object.keys(value).toSorted();
  return Object.fromEntries(names.map((name) => [name, sortKeys(value[name])]));
}

function digest(value: unknown): string {
  return hash('sha256', JSON.stringify(value), 'base64url');
}
