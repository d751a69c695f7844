import { createChecker } from '../../dist/index.js';
import { runApprovalLoad } from '../../test/helpers/load.js';
import { createCommands } from '../corpus.js';

function heap() {
  globalThis.gc();
  return `${(process.memoryUsage().heapUsed / 2 ** 20).toFixed(1)} MB`;
}

/** The heap after each round of work. The first round includes loading and compiling. */
export async function measure() {
  const check = createChecker();
  const verdicts = Array.from({ length: 10 }, (_, round) => {
    for (const command of createCommands(100_000, { seed: 100 + round })) {
      check(command, { cwd: process.cwd() });
    }

    return heap();
  });
  const approvals = [];
  for (let round = 0; round < 3; round++) {
    const { runs, expected, pollSockets, pollsPerSecond } = await runApprovalLoad({ calls: 1000, sessions: 200 });
    console.log(
      `${runs.filter((count, index) => count !== expected[index]).length} wrong runs, ${pollsPerSecond.toFixed(0)} polls a second over ${pollSockets} connections`,
    );
    approvals.push(heap());
  }

  return [
    { round: '100,000 verdicts', heap: verdicts.join(', ') },
    { round: '1,000 approvals', heap: approvals.join(', ') },
  ];
}
