// Compares the glance at plain commands with the full analysis: node scripts/fuzz-glance.js [COUNT [SEED] | FILE.jsonl]
import { readFileSync } from 'node:fs';
import * as fc from 'fast-check';
import { command } from '../test/classify/glance/commands.js';
import { compareWithFullAnalysis } from '../test/classify/glance/compare.js';
import { readNumber } from './fuzzing.js';

const [input = '100000', seed = '1'] = process.argv.slice(2);
const commands = /^\d+$/.test(input)
  ? await fc.sample(command, { numRuns: Number(input), seed: readNumber(seed) })
  : readFileSync(input, 'utf8')
      .trim()
      .split('\n')
      .flatMap((line) => JSON.parse(line).command ?? []);
const { glanced, faults } = compareWithFullAnalysis(commands);
for (const fault of faults) {
  console.log(JSON.stringify(fault));
}

console.error(`${commands.length} commands: ${glanced} glances, ${faults.length} faults`);
process.exitCode = faults.length === 0 ? 0 : 1;
