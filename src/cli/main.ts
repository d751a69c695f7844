import { createCliContext } from './context.ts';
import { runCli } from './run.ts';

// The bundle's other files need this one to have finished loading.
void Promise.resolve().then(async () => {
  const argv = process.argv.slice(2);
  // Each read of `process.env` is a call into native code.
  const env = argv.includes('--jsonl') ? { ...process.env } : process.env;
  process.exitCode = await runCli(argv, createCliContext({ env }));
});
