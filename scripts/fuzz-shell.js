// Compares the shell analysis with a real shell on many generated programs: node scripts/fuzz-shell.js [count] [seed] [zsh]
import { compareWithBash } from '../test/shell/differential/compare.js';
import { readNumber, runBatches } from './fuzzing.js';

const kinds = ['dynamic', 'expansion', 'static', 'dynamic', 'expansion', 'dynamic', 'expansion', 'inert'];
const [count = 100_000, seed = 1] = process.argv.slice(2, 4).map(readNumber);

await runBatches({ kinds, count, size: 250 }, (kind, { batch, ...options }) =>
  compareWithBash(kind, { seed: seed * 100_000 + batch, shell: process.argv[4], ...options }),
);
