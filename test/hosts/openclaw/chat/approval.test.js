import { EventEmitter } from 'node:events';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { askHost } from '../../../../src/hosts/openclaw/chat/approval.ts';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

// The gateway tests cover the real host. This one stands in for it only to let ten minutes pass.
function ask(timeoutMs, status = 'accepted') {
  const raised = [];
  const request = async (method, parameters) =>
    method === 'plugin.approval.request'
      ? { id: raised.push(parameters.timeoutMs), status }
      : new Promise((resolve) => setTimeout(resolve, raised.at(-1), { decision: null }));
  const answer = askHost(
    { card: {}, call: {}, timeoutMs },
    {
      api: { runtime: { config: { current: () => ({}) } } },
      connection: { resolutions: new EventEmitter(), use: (_, work) => work({ request }) },
      origin: { channel: 'webchat' },
      signal: new AbortController().signal,
    },
  );
  return { raised, answer };
}

test("a wait past the host's ten minutes is made of several requests", async () => {
  const { raised, answer } = ask(1_500_000);
  await vi.runAllTimersAsync();
  expect([raised, await answer]).toMatchObject([[600_000, 600_000, 300_000], { outcome: 'expired' }]);
});

test('a request that the host has nobody to show to fails at once', async () => {
  expect(await ask(600_000, 'unrouted').answer).toMatchObject({
    outcome: 'failed',
    reason: expect.stringContaining('Nobody can answer'),
  });
});
