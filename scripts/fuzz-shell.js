// Compares the shell analysis with a real shell on many generated programs: node scripts/fuzz-shell.js [count] [seed] [zsh]
import { compareWithBash } from '../test/shell/differential/compare.js';

const BATCH = 250;
const ROTATION = ['dynamic', 'expansion', 'static', 'dynamic', 'expansion', 'dynamic', 'expansion', 'inert'];
const [count = 100_000, seed = 1] = process.argv.slice(2).map(Number);

const sums = {};
let faultCount = 0;
for (let batch = 0; batch * BATCH < count; batch++) {
  const kind = ROTATION[batch % ROTATION.length];
  const { totals, faults } = await compareWithBash(kind, {
    seed: seed * 100_000 + batch,
    shell: process.argv[4],
    count: Math.min(BATCH, count - batch * BATCH),
  });
  sums[kind] ??= {};
  for (const [name, number] of Object.entries(totals)) {
    sums[kind][name] = (sums[kind][name] ?? 0) + number;
  }
  for (const fault of faults) {
    console.log(JSON.stringify({ kind, ...fault }));
  }
  faultCount += faults.length;
  console.error(`${Math.min((batch + 1) * BATCH, count)} programs, ${faultCount} faults`);
}
console.table(sums);
process.exitCode = faultCount === 0 ? 0 : 1;
