import path from 'node:path';
import { createCommands } from '../corpus.js';
import { faster, median, runNode, within } from '../timing.js';

const bin = path.join(import.meta.dirname, '../../dist/cli.cjs');

/** The command line, from the start of a process to its end. */
export function measure() {
  const commands = createCommands(5000, { seed: 3 });
  const input = commands.map((command) => `${JSON.stringify({ command, cwd: process.cwd() })}\n`).join('');
  const cold = commands.slice(0, 61).map((command) => [runNode([bin, 'check', command]).ms, runNode(['-e', '0']).ms]);
  const batch = Array.from({ length: 3 }, () =>
    [[bin, 'check', '--jsonl'], [path.join(import.meta.dirname, '../peer-lines.js')]].map((words) => {
      const { ms, stdout } = runNode(words, input);
      if (stdout.trimEnd().split('\n').length !== commands.length) {
        throw new Error(`Expected ${commands.length} results from ${words[0]}.`);
      }

      return ms;
    }),
  );
  return [
    faster('5,000 commands through check --jsonl', ...medians(batch), 15),
    within('One cold check against node -e 0', ...medians(cold), 2),
  ];
}

const medians = (pairs) => [0, 1].map((side) => median(pairs.map((pair) => pair[side])));
