import { setTimeout } from 'node:timers/promises';

/** Resolves with the first truthy result of `read`. */
export async function until(read, timeoutMs = 90_000) {
  const deadline = Date.now() + timeoutMs;
  while (Date.now() < deadline) {
    const value = await read();
    if (value) {
      return value;
    }

    await setTimeout(50);
  }

  throw new Error(`Still false after ${timeoutMs / 1000} s: ${read}`);
}
