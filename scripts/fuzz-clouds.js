// Runs generated command lines that the gate allows through the real CLIs, and prints those that did harm:
// node scripts/fuzz-clouds.js aws|kubernetes|terraform [count] [seed]
import { compareWithCloud } from '../test/helpers/offline/compare.js';
import { readNumber } from './fuzzing.js';
import { exitWith } from './setup/spawn.js';

const names = ['aws', 'kubernetes', 'terraform'];
const name = process.argv[2];
const [count = 2000, seed = 1] = process.argv.slice(3).map(readNumber);
if (!names.includes(name)) {
  exitWith(`Expected one of ${names.join(', ')}, but got ${name}.`);
}

const { startCloud } = await import(`../test/providers/${name}/offline.js`);
const cloud = await startCloud();
try {
  const { totals, faults } = await compareWithCloud(cloud, { seed, count });
  faults.forEach((fault) => console.log(JSON.stringify(fault)));
  console.table({ [name]: { ...totals, faults: faults.length } });
  process.exitCode = faults.length === 0 ? 0 : 1;
} finally {
  await cloud.sandbox.stop();
}
