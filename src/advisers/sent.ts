import type { Ruling } from '../policy/types.ts';
import type { AdviserSettings } from '../settings/advisers.ts';
import type { Outline } from './types.ts';

/** Whether an adviser with the shared `tools` and `skipTools` settings is sent this call. */
export function isSent({ tools, skipTools }: AdviserSettings, call: Outline): boolean {
  return listCloudRulings(call).length > 0 || (tools === 'all' && !skipTools.includes(call.toolName));
}

/** The rulings on cloud calls, and on code that may make one. */
export function listCloudRulings({ rulings, host }: Outline): Ruling[] {
  return rulings.filter(({ finding }) => ![host, 'cloud-hitl', 'file'].includes(finding.operation.cli));
}
