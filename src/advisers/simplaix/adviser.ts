import { LRUCache } from 'lru-cache';
import type { SimplaixSettings } from '../../settings/advisers.ts';
import type { Variables } from '../../model/action.ts';
import { quote } from '../quote.ts';
import { answerError, watchesTool } from '../third-party.ts';
import type { Advice, Adviser, Answer, CallResult, Pending, Question } from '../types.ts';
import { createSimplaixClient, findPeerId } from './client.ts';
import { listRequests, type ToolRequest } from './requests.ts';

export type SimplaixOptions = {
  env: Variables;
  /** Simplaix sends nothing while it waits for a person. After this much silence, that is taken to be the case. */
  graceMs?: number;
};

const name = 'simplaix';
const maximumRequests = 32;
const rememberedCalls = 10_000;

export function createSimplaixAdviser(settings: SimplaixSettings, { env, graceMs = 1500 }: SimplaixOptions): Adviser {
  const { providerId, timeoutSeconds } = settings;
  const call = createSimplaixClient(settings, env);
  const auditIds = new LRUCache<string, string[]>({ max: rememberedCalls });

  async function evaluate(
    request: ToolRequest,
    { sessionKey, toolCallId }: Question,
    signal: AbortSignal,
  ): Promise<Answer> {
    try {
      const options = { peerId: findPeerId(sessionKey), timeoutSeconds, signal };
      const reply = await call('/tool-gate/evaluate', { ...request, providerId }, options);
      const answer = readDecision(reply, request.toolName);
      if (answer.answer === 'allow' && toolCallId !== undefined && typeof reply.auditId === 'string') {
        auditIds.set(toolCallId, [...(auditIds.get(toolCallId) ?? []), reply.auditId]);
      }

      return answer;
    } catch (error) {
      return signal.aborted
        ? { answer: 'deny', reason: 'The request to Simplaix was withdrawn.', outcome: 'cancelled' }
        : answerError(error, 'Simplaix', settings);
    }
  }

  async function advise(request: ToolRequest, question: Question, signal: AbortSignal): Promise<Advice> {
    const withdrawal = new AbortController();
    const answer = evaluate(request, question, AbortSignal.any([signal, withdrawal.signal]));
    const pending: Pending = {
      answer: 'pending',
      reason: `Simplaix is asking a person to confirm ${request.toolName}.`,
      timeoutSeconds,
      wait: (waitSignal) => awaitAnswer(answer, waitSignal, withdrawal),
    };
    const grace = Promise.withResolvers<Pending>();
    const timer = setTimeout(grace.resolve, graceMs, pending);
    const advice = await Promise.race([answer, grace.promise]);
    clearTimeout(timer);
    return { ...advice, adviser: name };
  }

  return {
    name,
    watches: (toolName) => watchesTool(settings, toolName),
    async consult(question, signal) {
      const requests = listRequests(settings, question);
      if (requests.length > maximumRequests) {
        const reason = `Simplaix is asked about at most ${maximumRequests} different operations at once. Split the command.`;
        return [{ adviser: name, answer: 'deny', reason }];
      }

      return Promise.all(requests.map((request) => advise(request, question, signal)));
    },
    report(result) {
      for (const auditId of auditIds.get(result.toolCallId) ?? []) {
        // The call is over, and its own signed record does not depend on this one.
        call('/tool-gate/audit', { auditId, ...describeResult(result) }).catch(() => {});
      }

      auditIds.delete(result.toolCallId);
    },
    async probe() {
      const toolName = 'session_status';
      const { answer } = readDecision(await call('/tool-gate/evaluate', { toolName, providerId }), toolName);
      return `The token is accepted, and the answer for ${toolName} is ${answer}.`;
    },
  };
}

function readDecision({ decision, reason, risk, confirmedBy }: Record<string, unknown>, toolName: string): Answer {
  const because = quote(reason) === undefined ? '.' : `: ${quote(reason)}`;
  switch (decision) {
    case 'allow':
      return { answer: 'allow' };
    case 'confirmed':
      return { answer: 'allow', reason: 'A person confirmed it in Simplaix.', approver: quote(confirmedBy) };
    case 'denied':
      return {
        answer: 'deny',
        reason: `Simplaix's policy denies ${toolName} (risk: ${quote(risk) ?? 'not given'})${because}`,
      };
    case 'rejected':
      return { answer: 'deny', reason: `A person rejected it in Simplaix${because}`, outcome: 'rejected' };
    case 'timeout':
      return { answer: 'deny', reason: 'Nobody answered in Simplaix in time.', outcome: 'expired' };
    default:
      throw new Error(`the decision was ${quote(decision) ?? 'missing'}`);
  }
}

async function awaitAnswer(answer: Promise<Answer>, signal: AbortSignal, withdrawal: AbortController): Promise<Answer> {
  const withdraw = (): void => withdrawal.abort();
  if (signal.aborted) {
    withdraw();
  }

  signal.addEventListener('abort', withdraw);
  return answer.finally(() => signal.removeEventListener('abort', withdraw));
}

// The command's output stays on this machine.
function describeResult({ status, exitCode, durationMs }: CallResult): Record<string, unknown> {
  const hasSucceeded = ['completed', 'running'].includes(status) && !exitCode;
  const error = exitCode ? `Exit code ${exitCode}` : `The call ended as ${status}`;
  return { result: { status, exitCode }, durationMs, ...(!hasSucceeded && { error }) };
}
