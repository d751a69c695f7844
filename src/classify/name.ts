import type { Operation } from './types.ts';

/** `aliyun ecs DeleteInstance`, or as much of that as is known. */
export function nameOperation({ cli, service, action }: Pick<Operation, 'cli' | 'service' | 'action'>): string {
  return [cli, service, action].filter(Boolean).join(' ');
}

export function nameWithTargets(operation: Operation): string {
  return [nameOperation(operation), ...operation.targets].join(' ');
}
