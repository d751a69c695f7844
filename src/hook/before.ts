import type { Classification, Finding } from '../classify/types.ts';
import { interruptAfter } from './deadline.ts';
import { createGate, toCall } from './gate.ts';
import type { Hook, HookInput, Setup, Stop } from './types.ts';

/** Decides on a tool call. A call that may run gets no answer, so that the host's own permissions still apply. */
export async function beforeCall(hook: Hook, input: HookInput, setup: Setup): Promise<Stop | undefined> {
  const call = toCall(hook, input);
  const { gate } = createGate(hook, setup);
  const unseen = await Promise.all(
    call.actions.map((action) => (action.kind === 'shell' ? (hook.findUnseen?.(action.command) ?? []) : [])),
  );
  const review = interruptAfter(() => gate.judge(call, withFindings(gate.classify(call.actions), unseen.flat())));
  // Most calls end here, and pay nothing for the store or for approvals.
  return gate.isOfInterest(review) ? (await import('./decide.ts')).decide(review, hook, input, setup) : undefined;
}

function withFindings(classification: Classification, more: Finding[]): Classification {
  const { findings, scripts } = classification;
  return more.length === 0
    ? classification
    : { findings: [...findings, ...more], scripts, command: classification.command };
}
