import { createCliContext } from './context.ts';
import { runCli } from './run.ts';

const argv = process.argv.slice(2);

// Each read of `process.env` is a call into native code.
const env = argv.includes('--jsonl') ? { ...process.env } : process.env;

void runCli(argv, createCliContext({ env })).then((exitCode) => {
  process.exitCode = exitCode;
});
