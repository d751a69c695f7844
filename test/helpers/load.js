import { setTimeout } from 'node:timers/promises';
import * as fc from 'fast-check';
import { createGate } from './gate.js';
import { startIms } from './ims.js';
import { until } from './until.js';

const count = (kind) => process.getActiveResourcesInfo().filter((name) => name === kind).length;

/**
 * Opens `calls` link approvals at once, half of them held and half parked, and answers them in a seeded random order.
 * Each call is repeated after its wake, as an agent would.
 */
export async function runApprovalLoad({ calls, sessions, log }) {
  const ims = await startIms(() => 'ESCALATE');
  const world = createGate({ hitl: { endpoint: ims.url, timeoutSeconds: 60 } }, { log });
  const pollSockets = new Set();
  ims.server.on('request', ({ url, socket }) => url === '/poll' && pollSockets.add(socket));
  const timersBefore = count('Timeout');
  const runs = Array.from({ length: calls }, () => 0);
  const attempt = async (index, holdMs) => {
    const reason = await world.check(`aliyun ecs DeleteInstance --InstanceId i-${index}`, {
      sessionKey: `chat-${index % sessions}`,
      holdMs,
    });
    runs[index] += Number(reason === undefined);
  };

  const held = runs.map((_, index) => attempt(index, index % 2 ? 0 : 120_000));
  await until(() => world.room.listWaiting().length === calls);
  const waitStart = Date.now();
  await until(() => ims.polls >= calls);
  const [order] = await fc.sample(fc.shuffledSubarray(ims.approvals, { minLength: calls }), { seed: 1000, numRuns: 1 });
  const expected = [...runs];
  for (const [position, approval] of order.entries()) {
    const [status, token] = [['CONFIRMED'], ['REJECTED'], ['CONFIRMED'], ['CONFIRMED', 'forged']][position % 4];
    approval.answer(status, token);
    expected[approval.command.split('i-').at(-1)] = Number(status === 'CONFIRMED' && !token);
    await setTimeout(position % 10 ? 0 : 20);
  }

  await Promise.all(held);
  await until(() => world.woken.length === calls / 2);
  const pollsPerSecond = (1000 * ims.polls) / (Date.now() - waitStart);
  await Promise.all(
    world.woken.filter((text) => text.includes('Repeat')).map((text) => attempt(Number(/i-(\d+)/.exec(text)[1]), 0)),
  );

  const pollsAtRest = ims.polls;
  await setTimeout(3500);
  const result = {
    runs,
    expected,
    checks: ims.checks.length,
    pollSockets: pollSockets.size,
    pollsPerSecond,
    latePolls: ims.polls - pollsAtRest,
    waiting: world.room.listWaiting().length,
    extraTimers: count('Timeout') - timersBefore,
  };
  world.close();
  await ims.close();
  return result;
}
