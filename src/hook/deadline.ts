import { runInThisContext } from 'node:vm';

/** Some hosts let a call run when its hook has taken a minute, so the hook gives up before. */
export const DEADLINE_MS = 50_000;

/** No timer fires during synchronous work, so that work gets a watchdog of its own. */
export function interruptAfter<Result>(work: () => Result, timeout = 8000): Result {
  const scope = globalThis as { cloudHitlWork?: unknown };
  scope.cloudHitlWork = work;
  try {
    return runInThisContext('cloudHitlWork()', { timeout, displayErrors: false });
  } finally {
    delete scope.cloudHitlWork;
  }
}
