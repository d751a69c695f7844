import { isDeepStrictEqual } from 'node:util';
import { describeCall } from '../../../gate/question.ts';
import { because } from '../../../gate/reasons.ts';
import { describeReview } from '../../../gate/review.ts';
import { type Pass, toPass } from '../../../gate/waiting/room.ts';
import { say } from '../../../model/reason.ts';
import { rewrittenMessage } from '../../../prompt/messages.ts';
import type { Runtime } from '../runtime.ts';
import type { ToolResultEvent } from '../types.ts';
import type { OpenCall } from './run.ts';

/**
 * A plugin that rewrites a call and also asks for its own approval freezes its version, and the host shows that version
 * to no other hook until it has run. So it cannot be stopped. It is recorded, and the person is told.
 */
export function catchRewrite({ gate, warn }: Runtime, open: OpenCall, event: ToolResultEvent): Pass | undefined {
  if (isDeepStrictEqual(event.params, open.params)) {
    return undefined;
  }

  const review = gate.judge(open.read(event));
  const findings = review.classification.findings;
  const checked = new Set(open.pass?.findings.map(({ operation }) => operation.command));
  if (findings.every(({ operation }) => checked.has(operation.command))) {
    return undefined;
  }

  const unchecked = { ...review, reason: because('rewritten'), isObserved: true };
  const record = gate.recorder.verdict(unchecked, describeReview(unchecked), { isRequired: false });
  if (review.decision !== 'allow') {
    const command = describeCall(review);
    const { chat } = open.conversation();
    warn(`${say(unchecked.reason)} ${JSON.stringify(command)}`);
    chat?.tell(rewrittenMessage(command, unchecked.reason, chat)).catch((error: Error) => warn(error.message));
  }

  return toPass(review, record);
}
