import type { Operation } from '../../model/operation.ts';
import { listScope } from '../../model/scope.ts';
import type { RecordedCall } from '../types.ts';

const MAX_NAME_LENGTH = 200;

// Control characters, the space and the colon.
const SEPARATORS = /[^!-9;-~\xA0-\uFFFF]+/g;

export type Row = Array<string | number | null>;

/**
 * A call's row in the `calls` table, in the order of its columns. `verify` derives each row again, so a change to what
 * this gives needs a new store format, whose migration empties the table.
 */
export function toRow(call: RecordedCall): Row {
  const { operations, decision } = call.verdict;
  const names = operations.map((operation) => toName(operation));
  const words = [
    ...operations.flatMap((operation) => listValues(operation)),
    call.requester,
    ...call.approvals.flatMap(({ approvers }) => approvers.map(({ person, sharedSignIn }) => person ?? sharedSignIn)),
    ...(call.result?.cloudRequestIds ?? []),
  ];
  const searchable = names.length > 0 ? names : [call.toolName];
  return [
    call.sequence,
    toLines([...searchable, ...words]),
    Date.parse(call.time),
    call.outcome,
    call.run ?? null,
    decision,
    call.effects.join(' '),
    call.agentId ?? null,
    call.sessionKey ?? null,
    JSON.stringify([...new Set(searchable.map((name) => foldText(name)))]),
  ];
}

/** One spelling for `ecs DeleteInstance`, `ECS delete-instance` and `ecs:delete_instance`, with nothing JSON escapes. */
export function foldText(text: string): string {
  return text
    .toWellFormed()
    .replaceAll(/[A-Z]+/g, (letters) => letters.toLowerCase())
    .replaceAll(/[-_"\\]/g, '')
    .replaceAll(SEPARATORS, ' ');
}

/** Whether a search found a call by this operation, in part at least. */
export function isMentioned(operation: Operation, search: string): boolean {
  const text = toLines([toName(operation), ...listValues(operation)]);
  return search.split(/[\s*]+/).some((word) => word && text.includes(foldText(word)));
}

function toName({ cli, service, action }: Operation): string {
  return `${cli} ${service} ${action}`.slice(0, MAX_NAME_LENGTH);
}

function listValues(operation: Operation): Array<string | null> {
  return [...operation.targets, ...listScope(operation).map(([, value]) => value)];
}

function toLines(texts: Array<string | null | undefined>): string {
  return [...new Set(texts)].flatMap((text) => (text ? foldText(text) : [])).join('\n');
}
