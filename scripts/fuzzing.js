import { exitWith } from './setup/spawn.js';

/** A count or a seed from the command line. Anything else would run nothing, and look like a pass. */
export function readNumber(text) {
  if (!/^\d+$/.test(text)) {
    exitWith(`Expected a whole number, but got ${text}.`);
  }

  return Number(text);
}

/**
 * Compares `count` programs, `size` at a time, and prints each fault and then the totals. The batches take turns among
 * the `kinds`. `compare(kind, { batch, count })` gives one's `totals` and `faults`.
 */
export async function runBatches({ kinds, count, size }, compare) {
  const sums = {};
  let faultCount = 0;
  for (let batch = 0; batch * size < count; batch++) {
    const kind = kinds[batch % kinds.length];
    const { totals, faults } = await compare(kind, { batch, count: Math.min(size, count - batch * size) });
    sums[kind] ??= {};
    for (const [name, number] of Object.entries(totals)) {
      sums[kind][name] = (sums[kind][name] ?? 0) + number;
    }

    faults.forEach((fault) => console.log(JSON.stringify({ kind, ...fault })));
    faultCount += faults.length;
    console.error(`${Math.min((batch + 1) * size, count)} programs, ${faultCount} faults`);
  }

  console.table(sums);
  process.exitCode = faultCount === 0 ? 0 : 1;
}
