import type { Advice } from '../advisers/types.ts';
import type { Gate } from '../gate/gate.ts';
import { weigh } from '../gate/review.ts';
import type { Review } from '../gate/types.ts';
import { DEADLINE_MS } from './deadline.ts';
import { openTools, type Tools } from './desk.ts';
import { promptMessage, waitMessage } from './messages.ts';
import { because } from './reasons.ts';
import { rememberRun } from './running.ts';
import type { Hook, HookInput, Setup, Stop } from './types.ts';
import { type NextStep, openRequest, resumeRequest } from './wait.ts';

/** Consults the advisers on a call that concerns the gate, records it, and has a person asked where one must be. */
export async function decide(judged: Review, hook: Hook, input: HookInput, setup: Setup): Promise<Stop | undefined> {
  const { language, env } = setup;
  const tools = openTools(hook, setup);
  const way = hook.asks(input, env);
  try {
    const { review, outcome } = await settle(judged, tools, { cwd: input.cwd, isPrompt: way === 'prompt' });
    if (outcome.decision === 'deny') {
      return { decision: 'deny', message: outcome.message };
    }

    const request = outcome.decision === 'wait' ? outcome.request : undefined;
    const mayPrompt = way === 'both' && request?.state === 'waiting' && request.waits.length === 0;
    if (request && !mayPrompt) {
      return { decision: 'deny', message: waitMessage(review, request, language) };
    }

    rememberRun(input, setup, {
      toolCallId: review.call.toolCallId,
      record: outcome.record,
      startedAt: outcome.decision === 'allow' ? Date.now() : undefined,
      hasNote: review.classification.findings.some(({ note }) => note),
      request: request?.key,
    });
    return outcome.decision === 'allow'
      ? undefined
      : { decision: 'ask', message: promptMessage(review, language, request?.code) };
  } finally {
    tools.gate.recorder.close();
  }
}

async function settle(
  judged: Review,
  tools: Tools,
  { cwd, isPrompt }: { cwd?: string; isPrompt: boolean },
): Promise<{ review: Review; outcome: NextStep }> {
  const { gate } = tools;
  const resumed = judged.decision === 'deny' || judged.isObserved ? undefined : await resumeRequest(judged, tools);
  if (resumed) {
    return { review: judged, outcome: resumed };
  }

  const review = await holdForAdvisers(judged, await gate.consult(judged), gate);
  const isPromptEnough = isPrompt && review.needs.every(({ kind }) => kind === 'person');
  const needsNoRequest = review.decision !== 'ask' || review.isObserved || isPromptEnough;
  return { review, outcome: needsNoRequest ? gate.conclude(review) : openRequest(review, { judged, cwd }, tools) };
}

// An adviser that no later process can poll has to answer while this one lives.
async function holdForAdvisers(judged: Review, review: Review, { settings }: Gate): Promise<Review> {
  const held = review.needs.flatMap((need) =>
    need.kind === 'adviser' && need.advice.handle === undefined ? need.advice : [],
  );
  if (held.length === 0 || review.needs.some(({ kind }) => kind === 'group')) {
    return review;
  }

  const signal = AbortSignal.timeout(DEADLINE_MS - 10_000);
  const advice = review.advice.map(async (item): Promise<Advice> => {
    const opinion = await held.find((each) => each === item)?.wait(signal);
    const isLate = opinion?.answer === 'deny' && signal.aborted;
    return { ...item, ...opinion, ...(isLate ? { reason: because('unanswered') } : {}) } as Advice;
  });
  return weigh(judged, await Promise.all(advice), settings);
}
