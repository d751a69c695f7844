import { EventEmitter } from 'node:events';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { showCard } from '../../../../src/hosts/openclaw/chat/card.ts';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

// The gateway tests cover the real host. This one stands in for it only to let ten minutes pass.
test("a wait past the host's ten minutes is made of several cards", async () => {
  const raised = [];
  const request = async (method, { timeoutMs }) =>
    method === 'plugin.approval.request'
      ? { id: raised.push(timeoutMs), status: 'accepted', expiresAtMs: Date.now() + timeoutMs }
      : new Promise((resolve) => setTimeout(resolve, raised.at(-1), { decision: null }));
  const [answer, lose] = [vi.fn(), vi.fn()];
  await showCard(
    { card: {}, call: {}, expiresAt: Date.now() + 1_500_000, answer, lose },
    {
      api: { runtime: { config: { current: () => ({}) } } },
      runtime: { approvals: { resolutions: new EventEmitter(), use: (_, work) => work({ request }) } },
      contact: { channel: 'webchat' },
      signal: new AbortController().signal,
    },
  );
  await vi.runAllTimersAsync();
  expect([raised, answer.mock.calls, lose.mock.calls]).toEqual([[600_000, 600_000, 300_000], [], []]);
});
