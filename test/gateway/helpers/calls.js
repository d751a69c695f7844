import { randomUUID } from 'node:crypto';

/** An `exec` call with a target of its own, a directory and a variable, so that its runs can be told from all others. */
export function cloudCall(action, kind = 'any', more = '') {
  const target = `i-${kind}-${randomUUID().slice(0, 8)}`;
  return {
    target,
    call: { command: `aliyun ecs ${action} --InstanceId ${target}${more}`, workdir: 'ops', env: { MARK: target } },
  };
}

export const surfaces = [
  ['webchat', (gateway) => gateway.webchat()],
  ['a chat channel', (gateway) => gateway.channel()],
];
