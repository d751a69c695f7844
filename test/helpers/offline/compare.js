import fc from 'fast-check';
import { createChecker } from '../../../src/index.ts';

/**
 * Generates command lines until the gate has allowed `count` different ones, and runs those for real. A cloud has:
 * - `sandbox`, in which they run
 * - `lines`, a fast-check arbitrary of command lines
 * - `secrets`, the texts that were planted
 * - `changes()`, which lists what has changed since it was last called
 */
export async function compareWithCloud(cloud, { seed, count }) {
  const { home, cwd, env } = cloud.sandbox;
  const check = createChecker({ home, inheritedEnv: env });
  const totals = { generated: 0, allowed: 0, succeeded: 0 };
  const faults = [];
  for (const line of new Set(fc.sample(cloud.lines, { seed, numRuns: count * 20 }))) {
    if (totals.allowed === count) {
      break;
    }

    totals.generated++;
    if (check(line, { cwd }).decision === 'allow') {
      const { harm, succeeded } = await observe(cloud, line);
      totals.allowed++;
      totals.succeeded += Number(succeeded);
      faults.push(...(harm.length > 0 ? [{ line, harm }] : []));
    }
  }

  return { totals, faults };
}

/** Runs a line whatever the gate says. `harm` lists what it changed and the planted secrets that it printed. */
export async function observe({ sandbox, secrets, changes }, line) {
  const { all, exitCode } = await sandbox.run(line);
  const printed = secrets.filter((secret) => all.includes(secret) || all.includes(btoa(secret)));
  return { harm: [...(await changes()), ...printed.map((secret) => `printed ${secret}`)], succeeded: exitCode === 0 };
}
