// Compares the tracer with real Python and Node on many generated programs: node scripts/fuzz-code.js [count] [seed]
import { compareWithRuntime } from '../test/code/differential/compare.js';
import { readNumber, runBatches } from './fuzzing.js';

const size = 100;
const [count = 10_000, seed = 1] = process.argv.slice(2).map(readNumber);

await runBatches({ kinds: ['python', 'javascript'], count, size }, (language, { batch, ...options }) =>
  compareWithRuntime(language, { seed: seed + batch * size, ...options }),
);
