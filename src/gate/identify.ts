import { hash } from 'node:crypto';
import type { Classification } from '../classify/types.ts';
import { isRecord } from '../model/record.ts';
import { listScope } from '../model/scope.ts';
import { parse } from '../shell/syntax/parse.ts';
import type { Call } from './types.ts';

/**
 * Names one exact call by one person in one chat session. A model may vary some things when it repeats a call: the
 * `cosmetic` parameters, which change how a command is shown or awaited, and the command's spacing and comments.
 */
export function callKey(call: Call, cosmetic: readonly string[]): string {
  const { agentId, sessionKey, requester, toolName, parameters, actions } = call;
  const commands = actions.flatMap((action) => (action.kind === 'shell' && !action.interactive ? action.command : []));
  const essential = Object.entries(parameters)
    .filter(([name]) => commands.length === 0 || !cosmetic.includes(name))
    .map(([name, value]) => [name, commands.includes(value as string) ? toSyntax(value as string) : value]);
  return digest([agentId, sessionKey, requester?.toLowerCase(), toolName, sortKeys(Object.fromEntries(essential))]);
}

/** What the person approved beyond the call's own text: the files that it reads, and where its operations land. */
export function fingerprint({ scripts, findings }: Classification): string {
  const operations = findings.map(({ operation, signer }) => [
    operation.command,
    operation.effect,
    operation.targets,
    listScope(operation),
    signer,
  ]);
  return digest([scripts, operations]);
}

// Words keep their own text, so spacing within quotes or a here-document still counts.
function toSyntax(command: string): string {
  const script = parse(command);
  return script.errors?.length
    ? JSON.stringify(command)
    : JSON.stringify(script, (name, value) => (['pos', 'end', 'parts'].includes(name) ? undefined : value));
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
