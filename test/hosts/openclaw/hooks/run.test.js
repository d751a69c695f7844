import { afterEach, beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { findRun, holdMs } from '../../../../src/hosts/openclaw/hooks/run.ts';
import { resolveRuntime } from '../../../../src/hosts/openclaw/runtime.ts';
import { createHooks } from '../../../helpers/hook.js';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

test('the calls of one batch share five minutes', () => {
  const run = {};
  expect(holdMs(run, {}, Date.now())).toBe(300_000);
  vi.advanceTimersByTime(280_000);
  expect(holdMs(run, {}, Date.now())).toBe(20_000);
});

test.each([
  ['has run', 'ls'],
  ['was blocked, as when a job is told to go on waiting', 'aliyun ecs DeleteInstance'],
])('the five minutes start afresh after a call that %s', async (_, command) => {
  const hooks = createHooks();
  onTestFinished(hooks.close);
  await hooks.call({ command: 'true' });
  const run = findRun(resolveRuntime(), { runId: 'run' });
  vi.advanceTimersByTime(holdMs(run, {}, Date.now()));
  await hooks.call({ command });
  expect(holdMs(run, {}, Date.now())).toBe(300_000);
});

test.each([{ timeoutMs: 9000 }, { timeoutMs: 60_000, timeouts: { before_tool_call: 9000 } }])(
  "a hold ends before the operator's %j",
  (hooks) => {
    expect(holdMs({}, { plugins: { entries: { 'cloud-hitl': { hooks } } } }, Date.now() - 500)).toBe(7000);
  },
);
