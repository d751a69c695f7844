import { consultAll } from '../advisers/consult.ts';
import { createAdvisers } from '../advisers/create.ts';
import { classify } from '../classify/action.ts';
import { isAllReads, toQuestion } from '../gate/question.ts';
import { combine } from '../gate/combine.ts';
import { createClassifyOptions } from '../hosts/setup.ts';
import { createPolicy } from '../policy/policy.ts';
import { toVerdict } from '../policy/verdict.ts';
import type { Settings } from '../settings/schema.ts';
import type { Check } from './check/lines.ts';
import type { CliContext } from './context.ts';

/** Consults the advisers as the hook does, but waits for no person. */
export function createOnlineCheck(settings: Settings, context: CliContext): Check {
  const advisers = createAdvisers(settings, context);
  const options = createClassifyOptions(settings, context);
  const policy = createPolicy(settings);
  return async (action, agentId) => {
    const judgement = policy.judge(classify(action, options), { agentId });
    const { command } = judgement.classification;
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
