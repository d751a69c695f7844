import { checkCommand } from 'cc-safety-net/api';
import { createChecker } from '../../dist/index.js';
import { createCommands } from '../corpus.js';
import { listCommands, programs, toLines } from '../inputs.js';
import { faster, median, percentile, race, run, time, within } from '../timing.js';

/** A warm local verdict through the library. No verdict is cached, and the warm-up has other commands. */
export async function measure(options) {
  const cwd = process.cwd();
  const [plain, ruled] = [createChecker(), createChecker({ settings: { rules: createRules(1000) } })];
  const contenders = [
    (command) => time(() => plain(command, { cwd })),
    (command) => time(() => checkCommand({ command, cwd })),
    (command) => time(() => ruled(command, { cwd })),
  ];
  await race(createCommands(3000, { seed: 1 }), contenders);
  const commands = listCommands(options);
  const [ours, safetyNet, withRules] = await race(commands, contenders);
  const dippy =
    options.dippy &&
    run([...programs.dippy(options), '--times'], toLines(commands))
      .stdout.trim()
      .split('\n')
      .map(Number);
  const lengths = commands.map(({ length }) => length);
  console.log(
    `${new Set(commands).size} distinct commands, median ${median(lengths)} characters, longest ${percentile(lengths, 0.99999)}`,
  );
  return [
    faster('Median, against cc-safety-net', median(ours), median(safetyNet), 15),
    faster('p99, against cc-safety-net', percentile(ours, 0.99), percentile(safetyNet, 0.99), 15),
    ...(dippy ? [faster('Median, against Dippy', median(ours), median(dippy), 10)] : []),
    within('Median with 1,000 rules, against none', median(withRules), median(ours), 2),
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
