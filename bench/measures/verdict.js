import { checkCommand } from 'cc-safety-net/api';
import { createChecker } from '../../dist/index.js';
import { createCommands } from '../corpus.js';
import { faster, median, percentile, race, time, within } from '../timing.js';

/** A warm local verdict through the library, on commands that the warm-up did not have. */
export async function measure() {
  const cwd = process.cwd();
  const [plain, ruled] = [createChecker(), createChecker({ settings: { rules: createRules(1000) } })];
  const contenders = [
    (command) => time(() => plain(command, { cwd })),
    (command) => time(() => ruled(command, { cwd })),
    (command) => time(() => checkCommand({ command, cwd })),
  ];
  await race(createCommands(5000, { seed: 1 }), contenders);
  const commands = createCommands(5000, { seed: 2 });
  const [ours, withRules, peer] = await race(commands, contenders);
  const lengths = commands.map(({ length }) => length);
  console.log(
    `${new Set(commands).size} distinct commands, median ${median(lengths)} characters, longest ${Math.max(...lengths)}`,
  );
  return [
    faster('Local verdict, median', median(ours), median(peer), 20),
    faster('Local verdict, p99', percentile(ours, 0.99), percentile(peer, 0.99), 20),
    within('1,000 rules against none, median', median(withRules), median(ours), 2),
  ];
}

function createRules(count) {
  const services = ['ecs', 'rds', 'vpc', 'cs', 'oss', 'ram', 'cms', '*'];
  const shapes = [
    (service, index) => ({ match: `aliyun ${service} Modify${index}*` }),
    (service, index) => ({ match: `aliyun ${service} *Widget${index}` }),
    (service, index) => ({ match: `aliyun ${service} Delete*`, profile: `team-${index}` }),
    (service, index) => ({ match: `aliyun ${service}`, agent: `agent-${index}`, effect: 'write' }),
    (service, index) => ({ match: `aliyun ${service} {Stop,Delete}*`, arguments: { InstanceId: `i-pinned${index}*` } }),
  ];
  return Array.from({ length: count }, (_, index) => ({
    ...shapes[index % shapes.length](services[index % services.length], index),
    decision: 'deny',
  }));
}
