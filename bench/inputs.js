import { readFileSync } from 'node:fs';
import path from 'node:path';
import { createCommands } from './corpus.js';

/** The commands of the file that the benchmark was given, or else 5,000 generated ones. */
export function listCommands({ commands: file }) {
  if (!file) {
    return createCommands(5000, { seed: 2 });
  }

  const lines = new TextDecoder()
    .decode(readFileSync(file))
    .split('\n')
    .filter((line) => line.trim());
  return lines.map((line, index) => {
    const { command } = JSON.parse(line);
    if (typeof command !== 'string') {
      throw new TypeError(`Expected {"command": "…"} on line ${index + 1} of ${file}.`);
    }

    return command;
  });
}

export const toLines = (commands) =>
  commands.map((command) => `${JSON.stringify({ command, cwd: process.cwd() })}\n`).join('');

const here = (file) => path.join(import.meta.dirname, file);

/** The words that start each contender. */
export const programs = {
  ours: [process.execPath, here('../dist/cli.cjs')],
  safetyNet: [process.execPath, here('../node_modules/cc-safety-net/dist/bin/cc-safety-net.js')],
  safetyNetLines: [process.execPath, here('peer-lines.js')],
  dippy: ({ python, dippy }) => [python, here('dippy.py'), dippy],
};
