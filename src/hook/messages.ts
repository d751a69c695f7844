import { describeCall } from '../gate/question.ts';
import type { Review } from '../gate/types.ts';
import { type Language, type Reason, say } from '../model/reason.ts';
import { labels } from '../prompt/labels.ts';
import { summarise } from '../prompt/summary.ts';
import { because } from './reasons.ts';
import type { KeptRequest } from './requests.ts';

const room = 2000;

/** What a host's own prompt shows. `code` is for a host that may turn out to have nobody to prompt. */
export function promptMessage(review: Review, language: Language, code?: string): string {
  return compose(because('approvalNeeded'), review, code ? [because('ifUnprompted', { code })] : [], language);
}

/** Tells the agent, and through it the person, how a request is answered. */
export function waitMessage(
  review: Review,
  { code, state, waits, expiresAt }: KeptRequest,
  language: Language,
): string {
  const steps = [
    ...(state === 'waiting' ? [because('runApprove', { code })] : []),
    ...waits.map(({ title, link }) =>
      because(link ? 'openLink' : 'answerThere', { adviser: title[language], link: link ?? '' }),
    ),
    because('thenRepeat', { minutes: Math.ceil((expiresAt - Date.now()) / 60_000) }),
  ];
  return compose(because('notYetRun'), review, steps, language);
}

function compose(headline: Reason, review: Review, steps: Reason[], language: Language): string {
  const about = { ...review, toolName: review.call.toolName, command: describeCall(review) };
  return [
    `[cloud-hitl] ${say(headline, language)}`,
    ...summarise(about, labels[language], room).lines,
    ...steps.map((step) => say(step, language)),
  ].join('\n');
}
