import { afterEach, expect, test, vi } from 'vitest';
import { describeReview } from '../../../src/gate/review.ts';
import { findRequester } from '../../../src/hosts/openclaw/chat/people.ts';
import { disposeRuntime, resolveRuntime } from '../../../src/hosts/openclaw/runtime.ts';
import { registerService } from '../../../src/hosts/openclaw/service.ts';
import { createFolder } from '../../helpers/folder.js';

// A mock of one of our own modules would not reach the importers that earlier test files have loaded.
const callGatewayFromCli = vi.hoisted(() => vi.fn());
vi.mock('openclaw/plugin-sdk/gateway-runtime', () => ({ callGatewayFromCli }));
afterEach(disposeRuntime);

const ann = { channel: 'chat', senderId: 'ann' };

function startPlugin() {
  const stateRoot = createFolder();
  const config = { plugins: { entries: { 'cloud-hitl': { config: { hitl: { mode: 'off' } } } } } };
  let service;
  const api = {
    logger: { warn() {} },
    registerReload() {},
    registerService: (given) => (service = given),
    runtime: {
      config: { current: () => config },
      state: { resolveStateDir: () => stateRoot },
      agent: { session: { getSessionEntry() {} } },
    },
  };
  registerService(api);
  const reload = () => service.start({ config });
  reload();
  return { reload, runtime: () => resolveRuntime(api) };
}

test("a sub-agent works for its parent's requester after a reload too", () => {
  const { reload, runtime } = startPlugin();
  findRequester(runtime(), { requester: ann, sessionKey: 'parent' }, { runId: 'first' });
  reload();
  expect(findRequester(runtime(), { sessionKey: 'child' }, { runId: 'second', parent: 'parent' })).toBe('chat:ann');
});

test('the turn that hears of a lost request, and its sub-agent, work for the person who asked', async () => {
  const { reload, runtime } = startPlugin();
  const { gate } = runtime();
  const actions = [{ kind: 'shell', command: 'aliyun ecs DeleteInstance' }];
  const call = {
    toolName: 'exec',
    toolCallId: '1',
    host: 'openclaw',
    sessionKey: 'lost',
    requester: 'chat:bo',
    actions,
  };
  const review = gate.judge(call, gate.classify(actions));
  gate.recorder.verdict(review, describeReview(review), { requestId: 'open', isRequired: true });
  reload();
  const [, , { idempotencyKey: runId }] = await vi.waitUntil(
    () => callGatewayFromCli.mock.calls.find(([method]) => method === 'agent'),
    20_000,
  );
  expect(findRequester(runtime(), { sessionKey: 'lost' }, { runId })).toBe('chat:bo');
  expect(findRequester(runtime(), { sessionKey: 'its child' }, { runId: 'next', parent: 'lost' })).toBe('chat:bo');
});
