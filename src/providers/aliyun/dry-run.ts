import type { Arguments } from '../../grammar/arguments.ts';
import type { Draft } from '../../grammar/draft.ts';
import { hasSwitch } from '../../grammar/flags.ts';
import type { Assessment } from '../../grammar/reasons.ts';
import { aliyun } from './grammars.ts';
import type { Identity } from './identity.ts';

const stopped: Assessment = { effect: 'read', reason: aliyun.because('dry-run') };
const describingFlags = ['cli-dry-run', 'cli-dry-run-json', 'estimate-cost'];

/** What a call by API name or path does instead, when one of the CLI's own dry-run flags is known to stop it. */
export function judgeDryRun(draft: Draft, parsed: Arguments, identity: Identity): Assessment | undefined {
  if (draft.uncertain.action) {
    return undefined;
  }

  // The handler for `sls` never looks at this flag.
  if (hasSwitch(parsed, 'dryrun') && draft.service.toLowerCase() !== 'sls') {
    const hasNoToken = identity.kind === 'key' && !identity.hasToken;
    return identity.kind === 'none' || (hasNoToken && draft.effect === 'read')
      ? stopped
      : { effect: 'secret', reason: aliyun.because('signed-request') };
  }

  // Older releases take these flags for parameters, and only refuse those in an unforced call by name.
  const isChecked = parsed.operands.length === 2 && !hasSwitch(parsed, 'force');
  return isChecked && describingFlags.some((name) => hasSwitch(parsed, name)) ? stopped : undefined;
}
