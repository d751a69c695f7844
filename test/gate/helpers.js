import { expect, onTestFinished } from 'vitest';
import { createGate } from '../helpers/gate.js';
import { startIms } from '../helpers/ims.js';

export const READ = 'aliyun ecs DescribeInstances';
export const STOP = 'aliyun ecs StopInstance --InstanceId i-1';
export const DELETE = 'aliyun ecs DeleteInstance --InstanceId i-1';

/** What the agent is told of a call that is parked. */
export const waiting = expect.stringContaining('still waiting');

export const fullLog = {
  append() {
    throw new Error('the disk is full');
  },
  close() {},
};

/** A gate that closes when the test ends. */
export function openGate(settings, options) {
  const world = createGate(settings, options);
  onTestFinished(world.close);
  return world;
}

/** The same with Alibaba's service, which answers as `decide` says. */
export async function openGateWithService(decide, settings) {
  const ims = await startIms(decide);
  onTestFinished(ims.close);
  return { ims, ...openGate({ hitl: { endpoint: ims.url }, ...settings }) };
}
