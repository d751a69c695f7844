import type { Variables } from '../../model/action.ts';
import { Fault } from '../../model/fault.ts';
import { both } from '../../model/reason.ts';
import type { CeroneSettings } from '../../settings/advisers.ts';
import { excerpt } from '../excerpt.ts';
import { because as general } from '../reasons.ts';
import { readError } from '../third-party.ts';
import type { Client, Opinion } from '../types.ts';
import { because } from './reasons.ts';
import { callCerone, register, type Registration } from './registration.ts';

type CeroneOptions = {
  /** The folder for the private file that keeps the agent's id. */
  dataDirectory: string;
  /** For an `apiKey` that refers to a variable. */
  env?: Variables;
};

export function createCeroneClient(settings: CeroneSettings, { dataDirectory, env = {} }: CeroneOptions): Client {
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
    async consult({ toolName, parameters, host, sessionKey, runId, toolCallId }, signal) {
      const context = { source: host ?? 'cloud-hitl', sessionKey, runId, toolCallId, derivedPaths: [] };
      const opinion = await validate({ tool: toolName, parameters, context }, signal)
        .then(readResult)
        .catch((error: unknown) => readError(error, 'Cerone', settings));
      return [opinion];
    },
    async probe() {
      const command = 'date';
      const reply = await validate({ tool: 'exec', parameters: { command } });
      const { answer, reason } = readResult(reply);
      if (reply.trial_stoploss) {
        throw new Fault(reason!);
      }

      const found = because('probed', { command, answer });
      return reason ? both(found, reason) : found;
    },
  };
}

function readResult({ result, violations, trial_warning, trial_stoploss }: Record<string, unknown>): Opinion {
  if (trial_stoploss) {
    return { answer: 'deny', reason: because('trialEnded') };
  }

  if (typeof result !== 'string') {
    throw new Fault(general('missing', { field: 'result' }));
  }

  const warning = trial_warning
    ? because('trial', { warning: excerpt(trial_warning) ?? because('nearLimit') })
    : undefined;
  if (result === 'approved') {
    return { answer: 'allow', reason: warning };
  }

  const reason = because(result === 'rejected' || result === 'flagged' ? result : 'other', {
    result: excerpt(result) ?? '',
    violation: excerpt([violations].flat()[0]) ?? general('noReason'),
  });
  return { answer: result === 'rejected' ? 'deny' : 'ask', reason: warning ? both(reason, warning) : reason };
}
