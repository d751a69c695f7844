import type { Obstacle, User } from '../../hook/types.ts';
import { listHooks } from './app-server.ts';
import { because } from './reasons.ts';

export async function findObstacle(user: User & { cwd: string }): Promise<Obstacle | undefined> {
  const hooks = await listHooks(user);
  if (!hooks.some(({ eventName }) => eventName === 'preToolUse')) {
    return { detail: because('unlisted', { folder: user.cwd }), fix: because('switchOn') };
  }

  const skipped = hooks.find(({ enabled, trustStatus }) => !enabled || !['trusted', 'managed'].includes(trustStatus));
  const status = skipped?.enabled ? skipped.trustStatus : 'disabled';
  return skipped && { detail: because('untrusted', { status }), fix: because('trust') };
}
