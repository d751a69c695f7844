// Compares the tracer with real Python and Node on many generated programs: node scripts/fuzz-code.js [count] [seed]
import { compareWithRuntime } from '../test/code/differential/compare.js';

const BATCH = 100;
const [count = 10_000, seed = 1] = process.argv.slice(2).map(Number);

const sums = { python: {}, javascript: {} };
let missCount = 0;
for (let done = 0; done < count; done += BATCH) {
  const language = Object.keys(sums)[(done / BATCH) % 2];
  const { totals, misses } = await compareWithRuntime(language, {
    seed: seed + done,
    count: Math.min(BATCH, count - done),
  });
  for (const [name, number] of Object.entries(totals)) {
    sums[language][name] = (sums[language][name] ?? 0) + number;
  }
  misses.forEach((miss) => console.log(JSON.stringify(miss)));
  missCount += misses.length;
  console.error(`${Math.min(done + BATCH, count)} programs, ${missCount} with a miss`);
}
console.table(sums);
process.exitCode = missCount === 0 ? 0 : 1;
