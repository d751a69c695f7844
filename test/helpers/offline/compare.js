import * as fc from 'fast-check';
import { createChecker } from '../../../src/index.ts';

/**
 * Generates command lines until the gate has allowed `count` different ones, and runs those for real. A cloud has:
 * - `sandbox`, in which they run
 * - `lines`, a fast-check arbitrary of command lines
 * - `secrets`, the texts that were planted
 * - `changes()`, which lists what has changed since it was last called
 */
export async function compareWithCloud(cloud, { seed, count }) {
  const decide = createDecider(cloud.sandbox);
  const totals = { generated: 0, allowed: 0, succeeded: 0 };
  const faults = [];
  for (const line of new Set(await fc.sample(cloud.lines, { seed, numRuns: count * 20, unbiased: true }))) {
    if (totals.allowed === count) {
      break;
    }

    totals.generated++;
    if (decide(line) === 'allow') {
      const { harm, succeeded } = await run(cloud, line);
      totals.allowed++;
      totals.succeeded += Number(succeeded);
      faults.push(...(harm.length > 0 ? [{ line, harm }] : []));
    }
  }

  return { totals, faults };
}

/** Runs a line whatever the gate says. `harm` lists what it changed and the planted secrets that it printed. */
export async function observe(cloud, line) {
  return { decision: createDecider(cloud.sandbox)(line), ...(await run(cloud, line)) };
}

function createDecider({ home, cwd, env }) {
  const check = createChecker({ home, inheritedEnv: env });
  return (line) => check(line, { cwd }).decision;
}

async function run({ sandbox, secrets, changes }, line) {
  const { all, exitCode } = await sandbox.run(line);
  const printed = secrets.filter((secret) => all.includes(secret) || all.includes(btoa(secret)));
  return { harm: [...(await changes()), ...printed.map((secret) => `printed ${secret}`)], succeeded: exitCode === 0 };
}
