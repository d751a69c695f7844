import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { holdMs } from '../../../../src/hosts/openclaw/hooks/run.ts';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

test('the calls of one batch share five minutes', () => {
  const run = {};
  expect(holdMs(run, {}, Date.now())).toBe(300_000);
  vi.advanceTimersByTime(280_000);
  expect(holdMs(run, {}, Date.now())).toBe(20_000);
});

test.each([{ timeoutMs: 9000 }, { timeoutMs: 60_000, timeouts: { before_tool_call: 9000 } }])(
  "a hold ends before the operator's %j",
  (hooks) => {
    expect(holdMs({}, { plugins: { entries: { 'cloud-hitl': { hooks } } } }, Date.now() - 500)).toBe(7000);
  },
);
