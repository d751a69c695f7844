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
  const commands: unknown[] = actions.flatMap((action) =>
    action.kind === 'shell' && !action.interactive ? action.command : [],
  );
  const essential = Object.entries(parameters)
    .filter(([name]) => commands.length === 0 || !cosmetic.includes(name))
    .map(([name, value]) => [name, commands.includes(value) ? toSyntax(value as string) : value]);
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

function toSyntax(command: string): unknown {
  const script = parse(command);
  return script.errors?.length ? command : withoutLayout(script);
}

// A word keeps its own text, so spacing within quotes or a here-document still counts, and its parts need no parsing.
function withoutLayout(node: unknown): unknown {
  if (!isRecord(node)) {
    return Array.isArray(node) ? node.map(withoutLayout) : node;
  }

  if (node.type === 'Word') {
    return node.text;
  }

  // The parser works some fields out on demand, and only `toJSON` lists those.
  const fields: object = typeof node.toJSON === 'function' ? node.toJSON() : node;
  return Object.entries(fields)
    .filter(([name]) => name !== 'pos' && name !== 'end' && name !== 'parts')
    .map(([name, value]) => [name, withoutLayout(value)]);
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
