import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { listCalls } from '../../../../src/audit/history.ts';
import { createHooks } from '../../../helpers/hook.js';

test.each([
  ['AccessDenied: the user may not delete the second pod', 'failed'],
  ['Public access is blocked for this bucket', 'failed'],
  [undefined, 'failed'],
  ['Denied by user. The tool call did not run.', 'not-run'],
  ['exec denied: allowlist miss', 'not-run'],
  ['Approval timed out', 'not-run'],
])('a call that ends with the error "%s" is recorded as %s', async (error, run) => {
  const hooks = createHooks({ effects: { destructive: 'allow' } });
  onTestFinished(hooks.close);
  await hooks.before({ tool: 'k8s__pods_delete', name: 'web' }, { toolCallId: 'call' });
  hooks.after('call', { status: 'error' }, error);
  expect(listCalls(path.join(hooks.stateRoot, 'cloud-hitl'), { limit: 5 })).toMatchObject([{ run }]);
});
