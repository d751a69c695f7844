import type { CeroneSettings } from '../../settings/advisers.ts';
import type { Variables } from '../../model/action.ts';
import { quote } from '../quote.ts';
import { answerError, listCloudRulings, watchesTool } from '../third-party.ts';
import type { Adviser, Answer } from '../types.ts';
import { callCerone, register, type Registration } from './registration.ts';

export type CeroneOptions = {
  /** The folder for the private file that keeps the agent's id. */
  dataDirectory: string;
  /** For an `apiKey` that refers to a variable. */
  env?: Variables;
};

const name = 'cerone';

export function createCeroneAdviser(settings: CeroneSettings, { dataDirectory, env = {} }: CeroneOptions): Adviser {
  let registration: Promise<Registration> | undefined;

  async function validate(action: Record<string, unknown>, signal?: AbortSignal): Promise<Record<string, unknown>> {
    // Calls that arrive together share one registration, and a failed one is tried again by the next call.
    registration ??= register(settings, dataDirectory, env).catch((error: unknown) => {
      registration = undefined;
      throw error;
    });
    const { apiKey, agentId } = await registration;
    const body = { agent_id: agentId, blocking: true, timeout_ms: Math.round(settings.timeoutSeconds * 1000), action };
    return callCerone(settings, '/v1/validate', body, { apiKey, signal });
  }

  return {
    name,
    watches: (toolName) => watchesTool(settings, toolName),
    async consult(question, signal) {
      const { toolName, sessionKey, runId, toolCallId } = question;
      if (listCloudRulings(question).length === 0 && !watchesTool(settings, toolName)) {
        return [];
      }

      const context = { source: 'openclaw', sessionKey, runId, toolCallId, derivedPaths: [] };
      const answer = await validate({ tool: toolName, parameters: question.parameters, context }, signal)
        .then(readResult)
        .catch((error: unknown) => answerError(error, 'Cerone', settings));
      return [{ ...answer, adviser: name }];
    },
    async probe() {
      const reply = await validate({ tool: 'exec', parameters: { command: 'aliyun version' } });
      const { answer, reason = '' } = readResult(reply);
      if (reply.trial_stoploss) {
        throw new Error(reason);
      }

      return `The agent is registered, and the answer for "aliyun version" is ${answer}. ${reason}`.trim();
    },
  };
}

function readResult({ result, violations, trial_warning, trial_stoploss }: Record<string, unknown>): Answer {
  if (trial_stoploss) {
    return { answer: 'deny', reason: 'The Cerone trial has ended. Set cerone.apiKey, or remove the cerone setting.' };
  }

  if (typeof result !== 'string') {
    throw new Error('the reply held no result');
  }

  const warning = trial_warning ? `Cerone trial: ${quote(trial_warning) ?? 'the limit is near.'}` : undefined;
  if (result === 'approved') {
    return { answer: 'allow', reason: warning };
  }

  const violation = quote([violations].flat()[0]) ?? 'no reason was given.';
  const verb = result === 'rejected' || result === 'flagged' ? `${result} it` : `answered "${quote(result) ?? ''}"`;
  const reason = `Cerone ${verb}: ${violation}${warning === undefined ? '' : ` (${warning})`}`;
  return { answer: result === 'rejected' ? 'deny' : 'ask', reason };
}
