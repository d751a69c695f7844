import { parseArgs } from 'node:util';
import type { Settings } from '../../settings/schema.ts';
import { chooseLanguage, type CliContext } from '../context.ts';
import { UsageError } from '../usage.ts';
import { runExport } from './export.ts';
import { auditHelp } from './help.ts';
import { inLanguage } from './language.ts';
import { runList } from './list.ts';
import { runVerify } from './verify.ts';
import { commandWords } from './words.ts';

const commands = new Map([
  ['list', runList],
  ['verify', runVerify],
  ['export', runExport],
]);

/** `cloud-hitl audit`. Resolves with the exit code, or rejects with an error for `runCli` to print. */
export async function runAudit(argv: string[], context: CliContext): Promise<number> {
  const [name, ...rest] = argv;
  const settings = findSettings(rest, context);
  const words = commandWords[chooseLanguage(settings, context)];
  if (name === 'help' || argv.includes('--help') || argv.includes('-h')) {
    context.stdout.write(auditHelp[words.language]);
    return 0;
  }

  const run = commands.get(name ?? '');
  if (run === undefined) {
    throw new UsageError(words.unknownCommand(name));
  }

  return inLanguage(words.language, () => run(rest, context, { words, settings }));
}

// The records must stay readable while the gate's own settings are broken, which is when they are wanted.
function findSettings(args: string[], context: CliContext): Settings | undefined {
  const { config } = parseArgs({ args, options: { config: { type: 'string' } }, strict: false }).values;
  if (typeof config === 'string') {
    return context.loadSettings(config);
  }

  try {
    return context.loadSettings();
  } catch {
    return undefined;
  }
}
