import { createCliContext } from './context.ts';
import { runCli } from './run.ts';

// A reader such as `head` may leave early, which is no fault.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') {
    throw error;
  }

  process.exit();
});

void runCli(process.argv.slice(2), createCliContext()).then((exitCode) => {
  process.exitCode = exitCode;
});
