import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { startIms } from '../../test/helpers/ims.js';
import { createCommands } from '../corpus.js';
import { createBuiltHooks, pass } from '../hooks.js';
import { faster, median, timeAsync } from '../timing.js';

/** The whole hook with the cache off, over a kept-alive connection and by one process for each check. */
export async function measure() {
  const ims = await startIms();
  // The stand-in for the CLI is curl: a small native program that makes one request, and signs nothing.
  const bin = path.resolve('bin');
  mkdirSync(bin);
  writeFileSync(
    path.join(bin, 'aliyun'),
    `#!/bin/sh\ncurl -s -o /dev/null --noproxy '*' '${ims.url}/confirm' && echo '{"ExecutionDecision":"ALLOW"}'\n`,
    { mode: 0o755 },
  );
  process.env.PATH = `${bin}${path.delimiter}${process.env.PATH}`;
  const medians = [];
  for (const [transport, count] of [
    ['api', 3000],
    ['cli', 300],
  ]) {
    const hooks = createBuiltHooks({ hitl: { mode: 'required', endpoint: ims.url, cacheSeconds: 0, transport } });
    const times = [];
    for (const command of createCommands(count, { seed: 5, readsOnly: true })) {
      times.push(await timeAsync(() => pass(hooks, command, { toolCallId: 'call' })));
      hooks.after('call', { status: 'completed' });
    }

    medians.push(median(times.slice(count / 3)));
    hooks.close();
  }

  return [faster('Uncached service check on loopback, median', ...medians, 5)];
}
