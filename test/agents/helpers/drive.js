// Takes a real host through one session, and prints what the model was told. It runs in a network of its own.
// Each step is a tool call, and `first` is a shell command that the person runs just before it.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { modelPort } from './hosts.js';
import { startModel } from './model.js';

const { bin, words, steps } = JSON.parse(process.argv[2]);
const model = await startModel(modelPort, (index) => {
  if (steps[index]?.first) {
    execFileSync('/bin/sh', ['-c', steps[index].first], { stdio: ['ignore', 2, 2] });
    delete steps[index].first;
  }

  return steps[index];
});
const [exitCode] = await once(spawn(bin, words, { stdio: ['ignore', 2, 2] }), 'exit');
process.stdout.write(JSON.stringify(model.results.map((result) => JSON.stringify(result))), () =>
  process.exit(exitCode),
);
