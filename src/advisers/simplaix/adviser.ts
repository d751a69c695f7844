import { addAbortListener } from 'node:events';
import { LRUCache } from 'lru-cache';
import type { Variables } from '../../model/action.ts';
import { Fault } from '../../model/fault.ts';
import type { SimplaixSettings } from '../../settings/advisers.ts';
import { excerpt } from '../excerpt.ts';
import { because as general } from '../reasons.ts';
import { readError } from '../third-party.ts';
import type { CallResult, Client, Opinion, Pending, Question } from '../types.ts';
import { connect, findPeerId } from './api.ts';
import { type Evaluation, listEvaluations } from './evaluations.ts';
import { because } from './reasons.ts';

type SimplaixOptions = {
  env: Variables;
  /** Simplaix sends nothing while it waits for a person. After this much silence, that is taken to be the case. */
  graceMs?: number;
};

const MAX_EVALUATIONS = 32;

export function createSimplaixClient(settings: SimplaixSettings, { env, graceMs = 1500 }: SimplaixOptions): Client {
  const { providerId, timeoutSeconds } = settings;
  const call = connect(settings, env);
  const auditIds = new LRUCache<string, string[]>({ max: 10_000 });

  async function evaluate(evaluation: Evaluation, question: Question, signal: AbortSignal): Promise<Opinion> {
    try {
      const options = { peerId: findPeerId(question), timeoutSeconds, signal };
      const reply = await call('/tool-gate/evaluate', { ...evaluation, providerId }, options);
      const answer = readDecision(reply, evaluation.toolName);
      if (answer.answer === 'allow' && typeof reply.auditId === 'string') {
        auditIds.get(nameCall(question))?.push(reply.auditId);
      }

      return answer;
    } catch (error) {
      return signal.aborted
        ? { answer: 'deny', reason: because('withdrawn'), outcome: 'cancelled' }
        : readError(error, 'Simplaix', settings);
    }
  }

  async function advise(evaluation: Evaluation, question: Question, signal: AbortSignal): Promise<Opinion | Pending> {
    const withdrawal = new AbortController();
    const answer = evaluate(evaluation, question, AbortSignal.any([signal, withdrawal.signal]));
    const pending: Pending = {
      answer: 'pending',
      reason: because('asking', { tool: evaluation.toolName }),
      timeoutSeconds,
      wait(waitSignal) {
        addAbortListener(waitSignal, () => withdrawal.abort());
        return answer;
      },
    };
    const grace = Promise.withResolvers<Pending>();
    const timer = setTimeout(grace.resolve, graceMs, pending);
    const advice = await Promise.race([answer, grace.promise]);
    clearTimeout(timer);
    return advice;
  }

  return {
    async consult(question, signal) {
      const evaluations = listEvaluations(settings, question);
      if (evaluations.length > MAX_EVALUATIONS) {
        return [{ answer: 'deny', reason: because('tooMany', { limit: MAX_EVALUATIONS }) }];
      }

      auditIds.set(nameCall(question), []);
      return Promise.all(evaluations.map((evaluation) => advise(evaluation, question, signal)));
    },
    report(result) {
      for (const auditId of auditIds.get(nameCall(result)) ?? []) {
        // The call is over, and its own signed record does not depend on this one.
        call('/tool-gate/audit', { auditId, ...describeResult(result) }).catch(() => {});
      }

      auditIds.delete(nameCall(result));
    },
    async probe() {
      const toolName = 'session_status';
      const { answer } = readDecision(await call('/tool-gate/evaluate', { toolName, providerId }), toolName);
      return because('probed', { tool: toolName, answer });
    },
  };
}

function readDecision({ decision, reason, risk, confirmedBy }: Record<string, unknown>, toolName: string): Opinion {
  const grounds = excerpt(reason) ?? general('noReason');
  switch (decision) {
    case 'allow':
      return { answer: 'allow' };
    case 'confirmed':
      return { answer: 'allow', reason: because('confirmed'), person: excerpt(confirmedBy) };
    case 'denied':
      return { answer: 'deny', reason: because('denied', { tool: toolName, risk: excerpt(risk) ?? '?', grounds }) };
    case 'rejected':
      return { answer: 'deny', reason: because('rejected', { grounds }), outcome: 'rejected' };
    case 'timeout':
      return { answer: 'deny', reason: because('timeout'), outcome: 'expired' };
    default: {
      const given = excerpt(decision);
      throw new Fault(given ? because('decision', { decision: given }) : general('missing', { field: 'decision' }));
    }
  }
}

// Some models number their calls afresh in every turn, so an id is unique only within a session, and only for a while.
function nameCall({ sessionKey, toolCallId }: Question | CallResult): string {
  return `${sessionKey} ${toolCallId}`;
}

// The command's output stays on this machine.
function describeResult({ status, exitCode, durationMs }: CallResult): Record<string, unknown> {
  const hasSucceeded = ['completed', 'running'].includes(status) && !exitCode;
  const error = exitCode ? `Exit code ${exitCode}` : `The call ended as ${status}`;
  return { result: { status, exitCode }, durationMs, ...(!hasSucceeded && { error }) };
}
