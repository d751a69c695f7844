import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('../..', import.meta.url));

/** Runs a program in the open, and ends this process if it fails. */
export function run([program, ...words], options) {
  const { status, error } = spawnSync(program, words, { cwd: root, stdio: 'inherit', ...options });
  if (status !== 0) {
    exitWith(`"${[program, ...words].join(' ')}" failed${error ? `: ${error.message}` : '.'}`);
  }
}

/** A program's output, or nothing when it is missing or fails. */
export function read([program, ...words]) {
  const { status, stdout } = spawnSync(program, words, { encoding: 'utf8' });
  return status === 0 ? stdout.trim() : undefined;
}

export function exitWith(message) {
  console.error(message);
  process.exit(1);
}
