import { createCliContext } from './context.ts';
import { runCli } from './run.ts';

const argv = process.argv.slice(2);
const isBatch = argv.includes('--jsonl');

// Each read of `process.env` is a call into native code.
const env = isBatch ? { ...process.env } : process.env;

// V8's last tier compiles for longer than a batch of some thousand lines runs, so it waits for a longer one. An older
// Node has no middle tier to stay in.
if (isBatch && Number.parseInt(process.versions.node, 10) >= 24) {
  process.getBuiltinModule('node:v8').setFlagsFromString('--invocation-count-for-turbofan=100000');
}

void runCli(argv, createCliContext({ env })).then((exitCode) => {
  process.exitCode = exitCode;
});
