import { classify } from '../classify/action.ts';
import type { Action } from '../model/action.ts';
import type { Verdict } from '../model/operation.ts';
import { createPolicy } from '../policy/policy.ts';
import { toVerdict } from '../policy/verdict.ts';
import type { Installation } from '../settings/paths.ts';
import type { Settings } from '../settings/schema.ts';
import { createClassifyOptions } from './setup.ts';

/** The id of the agent in a set-up that names none. */
export const defaultAgentId = 'main';

/** What local policy says of an action, for the CLI and the library. Nothing is sent or recorded. */
export function createOfflineCheck(
  settings: Settings,
  installation: Installation,
): (action: Action, agentId?: string) => Verdict {
  const options = createClassifyOptions(settings, installation);
  const policy = createPolicy(settings);
  return (action, agentId = defaultAgentId) => {
    const classification = classify(action, options);
    return toVerdict(policy.judge(classification, { agentId }), classification.command);
  };
}
