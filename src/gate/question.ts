import type { Question } from '../advisers/types.ts';
import { redactValue } from '../redact/value.ts';
import type { Judgement } from '../policy/types.ts';
import type { ToolCall } from './types.ts';

type Asked = Pick<ToolCall, 'toolName' | 'parameters' | 'agentId' | 'sessionKey' | 'runId'> & { toolCallId?: string };

/** What advisers may know of a call. */
export function toQuestion(
  { toolName, parameters, agentId, sessionKey, runId, toolCallId }: Asked,
  judgement: Judgement,
): Question {
  let redacted: Record<string, unknown> | undefined;
  return {
    toolName,
    judgement,
    agentId,
    sessionKey,
    runId,
    toolCallId,
    get parameters() {
      redacted ??= redactParameters(parameters, judgement);
      return redacted;
    },
  };
}

/** The call in one redacted text. */
export function describeCall({ toolName, judgement, parameters }: Question): string {
  return judgement.classification.command || `${toolName} ${JSON.stringify(parameters)}`;
}

export function isAllReads({ rulings }: Judgement, isReadOnlyTool: boolean): boolean {
  return rulings.length > 0 ? rulings.every(({ finding }) => finding.operation.effect === 'read') : isReadOnlyTool;
}

// The analysis has masked the command by what flows where, which no pattern over its text could do. A variable can
// carry a secret under any name, so only the names in `env` are kept.
function redactParameters(
  parameters: Record<string, unknown>,
  { classification, rulings }: Judgement,
): Record<string, unknown> {
  if (typeof parameters.command !== 'string' && (rulings.length === 0 || !classification.command)) {
    return redactValue(parameters) as Record<string, unknown>;
  }

  const { workdir, host, node, elevated, action, sessionId, env } = parameters;
  const names = env ? { env: Object.fromEntries(Object.keys(env).map((name) => [name, '***'])) } : {};
  return {
    ...(redactValue({ workdir, host, node, elevated, action, sessionId }) as object),
    ...names,
    command: classification.command,
  };
}
