import { consultAll } from '../advisers/consult.ts';
import { createAdvisers } from '../advisers/create.ts';
import { isAllReads, toQuestion } from '../gate/question.ts';
import { combine } from '../gate/combine.ts';
import type { Judgement } from '../policy/types.ts';
import type { Verdict } from '../model/operation.ts';
import { toVerdict } from '../policy/verdict.ts';
import type { Settings } from '../settings/schema.ts';
import type { CliContext } from './context.ts';

type OnlineCheck = (judgement: Judgement, call: { command: string; agentId?: string }) => Promise<Verdict>;

/** Consults the advisers as the hook does, but waits for no person. */
export function createOnlineCheck(settings: Settings, context: CliContext): OnlineCheck {
  const advisers = createAdvisers(settings, context);
  return async (judgement, { command, agentId }) => {
    if (judgement.decision === 'deny' || !settings.enabled) {
      return toVerdict(judgement);
    }

    const question = toQuestion(
      { toolName: 'exec', parameters: { command }, agentId, sessionKey: 'cloud-hitl-check' },
      judgement,
    );
    const consulting = new AbortController();
    const advice = await consultAll(advisers, question, consulting.signal);
    consulting.abort();
    for (const { reason } of advice.filter(({ answer }) => answer === 'failed')) {
      context.stderr.write(`Note: ${reason}\n`);
    }

    return combine(judgement, advice, isAllReads(judgement, false)).verdict;
  };
}
