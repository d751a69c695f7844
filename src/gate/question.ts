import type { Question } from '../advisers/types.ts';
import { redactValue } from '../redact/value.ts';
import type { Review } from './types.ts';

/** What advisers may know of a call. */
export function toQuestion(review: Review): Question {
  const { toolName, host, agentId, sessionKey, requester, runId, toolCallId } = review.call;
  let redacted: Record<string, unknown> | undefined;
  return {
    toolName,
    rulings: review.rulings,
    host,
    agentId,
    sessionKey,
    requester,
    runId,
    toolCallId,
    get parameters() {
      redacted ??= redactParameters(review);
      return redacted;
    },
  };
}

/** The call in one redacted text. */
export function describeCall(review: Review): string {
  return review.classification.command || `${review.call.toolName} ${JSON.stringify(redactParameters(review))}`;
}

// The analysis has masked the command by what flows where, which no pattern over its text could do. A variable can
// carry a secret under any name, so only the names in `env` are kept.
function redactParameters({ call: { parameters }, classification, rulings }: Review): Record<string, unknown> {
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
