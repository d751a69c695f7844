import { spawnSync } from 'node:child_process';

export const percentile = (values, share) => values.toSorted((a, b) => a - b)[Math.floor(values.length * share)];

export const median = (values) => percentile(values, 0.5);

/** Milliseconds that `work` took. */
export function time(work) {
  const start = performance.now();
  work();
  return performance.now() - start;
}

export async function timeAsync(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** Times each contender on every input. They take turns of 250 inputs, so that a busy moment slows them alike. */
export async function race(inputs, contenders) {
  const times = contenders.map(() => []);
  for (let start = 0; start < inputs.length; start += 250) {
    for (const [index, timeOne] of contenders.entries()) {
      for (const input of inputs.slice(start, start + 250)) {
        times[index].push(await timeOne(input));
      }
    }
  }

  return times;
}

/** Runs a program to its end, and returns the milliseconds and the output. */
export function run([program, ...words], input) {
  const start = performance.now();
  const { status, stdout, stderr } = spawnSync(program, words, { input, maxBuffer: 2 ** 30 });
  const ms = performance.now() - start;
  if (status !== 0) {
    throw new Error(`Expected "${program} ${words.join(' ')}" to succeed, but it exited with ${status}: ${stderr}`);
  }

  return { ms, stdout: String(stdout) };
}

export const show = (ms) => (ms < 1 ? `${(ms * 1000).toFixed(0)} µs` : `${ms.toFixed(ms < 100 ? 1 : 0)} ms`);

export const faster = (measure, ours, other, target) => ({
  measure,
  ours: show(ours),
  against: show(other),
  result: `${(other / ours).toFixed(1)}× as fast`,
  target: `${target}×`,
  met: other / ours >= target,
});

export const within = (measure, ours, other, target, format = show) => ({
  measure,
  ours: format(ours),
  against: format(other),
  result: `${(ours / other).toFixed(2)}× as much`,
  target: `${target}×`,
  met: ours / other <= target,
});
