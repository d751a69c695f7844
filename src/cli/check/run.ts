import { statSync } from 'node:fs';
import path from 'node:path';
import { createOfflineCheck, defaultAgentId } from '../../hosts/offline.ts';
import { escapeInvisible } from '../../text/escape.ts';
import { chooseLanguage, type CliContext } from '../context.ts';
import { createPaint } from '../style.ts';
import { parseArguments, UsageError } from '../usage.ts';
import { formatVerdict } from './format.ts';
import { answerLines } from './lines.ts';

const help = `Usage: cloud-hitl check [options] '<command>'
       cloud-hitl check --jsonl [options]

Shows what the gate would do with a shell command. The command is never run.

Options:
  --json          Print the result as one line of JSON
  --jsonl         Read one {"command", "cwd"?, "agent"?} or {"tool", "input", …} a line; print one result a line
  --cwd DIR       The folder in which the command would run
  --agent ID      The agent that would run it (default: ${defaultAgentId})
  --config FILE   A settings file, or a host's config file, to lay over the gate's own
  --online        Also consult the advisers, as the gate does
  -h, --help      Show this help

Exit codes: 0 allow, 3 ask, 4 deny, 2 bad usage or settings. With --jsonl, 0 for any decision.

Example:
  cloud-hitl check 'bash scripts/cleanup.sh'
`;

const options = {
  json: { type: 'boolean' },
  jsonl: { type: 'boolean' },
  cwd: { type: 'string', default: '.' },
  agent: { type: 'string', default: defaultAgentId },
  config: { type: 'string' },
  online: { type: 'boolean' },
  help: { type: 'boolean', short: 'h' },
} as const;

const exitCodes = { allow: 0, ask: 3, deny: 4 };

export async function runCheck(argv: string[], context: CliContext): Promise<number> {
  const { values, positionals } = parseArguments({ args: argv, options, allowPositionals: true });
  // Unquoted, `check some-cli rm --help` must not exit with the code for allow.
  if (values.help && positionals.length === 0) {
    context.stdout.write(help);
    return 0;
  }

  if (positionals.length !== (values.jsonl ? 0 : 1)) {
    const expected = values.jsonl ? 'commands on standard input only' : 'one command, in quotes';
    throw new UsageError(
      `Expected ${expected}, got ${positionals.length} argument${positionals.length === 1 ? '' : 's'}.`,
    );
  }

  const defaults = { cwd: path.resolve(context.cwd, values.cwd), agentId: values.agent };
  if (!statSync(defaults.cwd, { throwIfNoEntry: false })?.isDirectory()) {
    throw new UsageError(`--cwd expects a folder, but ${defaults.cwd} is not one.`);
  }

  const settings = context.loadSettings(values.config);
  const check = values.online
    ? (await import('../online.ts')).createOnlineCheck(settings, context)
    : createOfflineCheck(settings, context);
  if (values.jsonl) {
    await answerLines(check, defaults, context);
    return 0;
  }

  const verdict = await check({ kind: 'shell', command: positionals[0]!, cwd: defaults.cwd }, defaults.agentId);
  const { stdout, env } = context;
  stdout.write(
    values.json
      ? `${escapeInvisible(JSON.stringify(verdict))}\n`
      : formatVerdict(verdict, createPaint(stdout, env), chooseLanguage(settings, context)),
  );
  return exitCodes[verdict.decision];
}
