import { createAdvisers } from '../advisers/list.ts';
import { createMemory } from '../advisers/memory.ts';
import { Gate } from '../gate/gate.ts';
import { describeReview, withdraw } from '../gate/review.ts';
import { createClassifyOptions } from '../hosts/setup.ts';
import { say } from '../model/reason.ts';
import type { Settings } from '../settings/schema.ts';
import type { CheckAction } from './check/lines.ts';
import type { CliContext } from './context.ts';

/** Takes an action through the gate, advisers included, but records nothing and waits for no person. */
export function createOnlineCheck(settings: Settings, context: CliContext): CheckAction {
  const warn = (message: string): void => void context.stderr.write(`Note: ${message}\n`);
  const advisers = createAdvisers(settings, { ...context, memory: createMemory() });
  const gate = new Gate({ settings, classifyOptions: createClassifyOptions(settings, context), advisers, warn });
  return async (action, agentId) => {
    const tool =
      action.kind === 'tool'
        ? { toolName: action.name, parameters: Object(action.input) as Record<string, unknown> }
        : { toolName: 'exec', parameters: action.kind === 'shell' ? { command: action.command } : {} };
    const call = { ...tool, toolCallId: 'check', agentId, sessionKey: 'cloud-hitl-check', actions: [action] };
    const review = await gate.consult(gate.judge(call));
    withdraw(review);
    for (const advice of review.advice) {
      if (advice.answer === 'failed') {
        warn(say(advice.reason));
      }
    }

    return describeReview(review);
  };
}
