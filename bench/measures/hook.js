import { checkCommand } from 'cc-safety-net/api';
import { startIms } from '../../test/helpers/ims.js';
import { createCommands } from '../corpus.js';
import { createBuiltHooks, pass } from '../hooks.js';
import { faster, median, race, show, time, timeAsync } from '../timing.js';

/** `before_tool_call` on an allowed read: analysis, policy, a cached ALLOW and a signed record in the store. */
export async function measure() {
  const ims = await startIms();
  const hooks = createBuiltHooks({ hitl: { endpoint: ims.url, cacheSeconds: 3600 } });
  const commands = createCommands(4000, { seed: 4, readsOnly: true });
  const results = [];
  const contenders = [
    async (command) => {
      const ms = await timeAsync(() => pass(hooks, command, { toolCallId: 'call' }));
      results.push(time(() => hooks.after('call', { status: 'completed', exitCode: 0 })));
      return ms;
    },
    (command) => time(() => checkCommand({ command, cwd: process.cwd() })),
  ];
  await race(commands, contenders);
  const checks = ims.checks.length;
  const [ours, peer] = await race(commands, contenders);
  console.log(
    `${ims.checks.length - checks} round trips in ${commands.length} repeated checks. Recording a result afterwards takes ${show(median(results))}.`,
  );
  return [faster('Whole hook on an allowed read, median', median(ours), median(peer), 5)];
}
