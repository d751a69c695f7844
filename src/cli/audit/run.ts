import { FilterError } from '../../audit/filters.ts';
import type { CliContext } from '../context.ts';
import { UsageError } from '../usage.ts';
import { runExport } from './export.ts';
import { auditHelp } from './help.ts';
import { runList } from './list.ts';
import { runVerify } from './verify.ts';

const commands = new Map([
  ['list', runList],
  ['verify', runVerify],
  ['export', runExport],
]);

/** `cloud-hitl audit`. Resolves with the exit code, or rejects with an error for `runCli` to print. */
export async function runAudit(argv: readonly string[], context: CliContext): Promise<number> {
  const [name, ...rest] = argv;
  if (name === 'help' || argv.includes('--help') || argv.includes('-h')) {
    context.stdout.write(auditHelp);
    return 0;
  }

  const run = commands.get(name ?? '');
  if (run === undefined) {
    throw new UsageError(`Expected list, verify or export after "audit", got ${name ? `"${name}"` : 'nothing'}.`);
  }

  try {
    return await run(rest, context);
  } catch (error) {
    throw error instanceof FilterError ? new UsageError(error.message) : error;
  }
}
