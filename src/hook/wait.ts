import { randomUUID } from 'node:crypto';
import type { Opinion } from '../advisers/types.ts';
import { createCode } from '../approval/code.ts';
import type { Answerer } from '../audit/types.ts';
import type { Gate } from '../gate/gate.ts';
import { callKey, fingerprint } from '../gate/identify.ts';
import { describeCall, toQuestion } from '../gate/question.ts';
import { because as inGate } from '../gate/reasons.ts';
import { toCallInfo } from '../gate/recorder.ts';
import { describeReview, waitSeconds } from '../gate/review.ts';
import type { Reply, Review } from '../gate/types.ts';
import { rejection, type Tools } from './desk.ts';
import { because } from './reasons.ts';
import type { KeptRequest } from './requests.ts';

/** The call runs, is stopped for good, or is to be repeated once its request has been answered. */
export type NextStep = Reply | { decision: 'wait'; request: KeptRequest; record?: number };

// A model may vary these when it repeats a command. None changes what the command does.
const cosmetic = ['description', 'timeout', 'timeout_ms', 'run_in_background', 'is_background', 'justification'];

/** Answers a call that already has a request. It gives nothing for any other. */
export async function resumeRequest(review: Review, tools: Tools): Promise<NextStep | undefined> {
  const { gate, desk } = tools;
  const request = desk.files.isEmpty ? undefined : desk.files.find(callKey(review.call, cosmetic));
  if (!request || desk.closeIfExpired(request)) {
    return undefined;
  }

  if (request.fingerprint !== identify(review)) {
    desk.end(request, { outcome: 'cancelled', reason: inGate('changed') });
    return undefined;
  }

  if (request.state === 'denied') {
    desk.files.remove(request);
    return { decision: 'deny', message: gate.words.ended(rejection()) };
  }

  const taken = request.state === 'approved' ? desk.take(request) : undefined;
  return taken ? admit(review, request, taken, tools) : keepWaiting(review, request, gate);
}

// Nobody at this machine has yet to answer, so the call runs once the advisers have agreed too.
async function admit(review: Review, request: KeptRequest, taken: KeptRequest, tools: Tools): Promise<NextStep> {
  const { gate, desk } = tools;
  const opinions = await Promise.all(request.waits.map((_, index) => poll(request, index, review, tools)));
  const refusal = opinions.find((opinion) => opinion !== undefined && opinion.answer !== 'allow');
  if (refusal) {
    const ending = { outcome: (refusal.answer === 'deny' && refusal.outcome) || 'rejected', reason: refusal.reason! };
    desk.end(taken, ending, [{ via: request.waits[opinions.indexOf(refusal)]!.adviser, refused: true }]);
    return { decision: 'deny', message: gate.words.ended(ending) };
  }

  if (opinions.includes(undefined)) {
    desk.files.change(taken, request.state, request.expiresAt);
    return keepWaiting(review, request, gate);
  }

  const others = opinions.map((opinion, index): Answerer => ({
    via: request.waits[index]!.adviser,
    person: opinion?.answer === 'allow' ? opinion.person : undefined,
  }));
  if (!desk.spend(taken, others)) {
    return { decision: 'deny', message: gate.words.ended({ outcome: 'cancelled', reason: inGate('spent') }) };
  }

  const verdict = describeReview({ ...review, decision: 'allow', reason: inGate('approved') });
  const record = gate.recorder.verdict(review, verdict, { requestId: request.id, isRequired: true });
  return { decision: 'allow', verdict, record };
}

/** Keeps a request for a call that needs approval. `judged` is its review before the advisers spoke. */
export function openRequest(
  review: Review,
  { judged, cwd }: { judged: Review; cwd?: string },
  { gate, desk }: Tools,
): NextStep {
  const { call, needs } = review;
  const groups = needs.flatMap((need) => (need.kind === 'group' ? need.name : []));
  if (groups.length > 0) {
    return gate.refuse(review, because('needsGroup', { group: groups.join(', ') }));
  }

  const pending = needs.flatMap((need) => (need.kind === 'adviser' ? need.advice : []));
  const codes = new Set(desk.list().map(({ code }) => code));
  const needsPerson = needs.some(({ kind }) => kind === 'person');
  const draft = {
    id: randomUUID(),
    code: createCode((code) => codes.has(code)),
    key: callKey(call, cosmetic),
    fingerprint: identify(judged),
    call: toCallInfo(call),
    cwd,
    verdict: describeReview(review),
    command: describeCall(review),
    needsPerson,
    waits: pending.map(({ adviser, title, link, handle }) => ({ adviser, title, link, handle })),
  };
  const seconds = waitSeconds(needs, gate.settings);
  const request = desk.files.add(draft, needsPerson ? 'waiting' : 'approved', Date.now() + 1000 * seconds);
  if (!request) {
    const first = desk.files.find(draft.key);
    return first ? keepWaiting(review, first, gate) : gate.refuse(review, inGate('spent'));
  }

  try {
    const record = gate.recorder.verdict(review, draft.verdict, { requestId: draft.id, isRequired: true });
    return { decision: 'wait', request, record };
  } catch (error) {
    desk.files.remove(request);
    throw error;
  }
}

// A request must not outlast a new rule that allows its call, or that asks for a group's approval.
function identify({ classification, rulings }: Review): string {
  return fingerprint(classification) + JSON.stringify(rulings.map(({ decision, groups }) => [decision, groups]));
}

function keepWaiting(review: Review, request: KeptRequest, { recorder }: Gate): NextStep {
  const record = recorder.verdict(review, request.verdict, { requestId: request.id, isRequired: false });
  return { decision: 'wait', request, record };
}

// An adviser gives its approval only once, so it is kept while another is still awaited.
async function poll(request: KeptRequest, index: number, review: Review, { advisers, memory }: Tools) {
  const { adviser: name, handle } = request.waits[index]!;
  const key = `agreed ${request.id} ${index}`;
  const adviser = advisers.find((each) => each.name === name);
  const opinion =
    (memory.get(key) as Opinion | undefined) ??
    (await adviser?.poll(handle, toQuestion(review)).catch(() => undefined));
  if (opinion?.answer === 'allow') {
    memory.set(key, opinion, request.expiresAt - Date.now());
  }

  return opinion;
}
