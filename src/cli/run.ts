import packageJson from '../../package.json' with { type: 'json' };
import { hooks } from '../hosts/list.ts';
import { SettingsError } from '../settings/error.ts';
import { escapeInvisible } from '../text/escape.ts';
import { findNearest } from '../text/nearest.ts';
import { runCheck } from './check/run.ts';
import type { CliContext } from './context.ts';
import { runHook } from './hook.ts';
import { UsageError } from './usage.ts';

type Subcommand = (argv: string[], context: CliContext) => Promise<number>;

const help = `Usage: cloud-hitl <command> [options]

Lets cloud reads through and holds risky commands until a person approves.

Commands:
  check '<command>'   Show what the gate would do with a shell command, without running it
  install HOST        Put the gate into an agent host: ${hooks.map(({ name }) => name).join(', ')}
  uninstall HOST      Take it out again
  doctor              Test whether each host on this machine is protected
  pending             Show the calls that wait for your approval
  approve CODE        Review one of them, and let it run once
  deny CODE           Refuse one of them
  audit list          Show recorded decisions
  audit verify        Verify that the records are whole
  audit export        Write a bundle that verifies on another machine
  suggest [FILE]      Draw allow rules from the records, or see what other settings would change
  trust FILE          Print a rule that allows a reviewed script as it is now
  hook HOST           What an installed host runs for each tool call

Options:
  -h, --help          Show this help, or a command's own
  -v, --version       Show the version
`;

// What `check` and `hook` do not need is loaded only on use.
const subcommands = new Map<string, Subcommand>([
  ['check', runCheck],
  ['hook', runHook],
  ['install', async (argv, context) => (await import('./install.ts')).runInstall(argv, context)],
  ['uninstall', async (argv, context) => (await import('./install.ts')).runUninstall(argv, context)],
  ['pending', async (argv, context) => (await import('./approve.ts')).runPending(argv, context)],
  ['approve', async (argv, context) => (await import('./approve.ts')).runApprove(argv, context)],
  ['deny', async (argv, context) => (await import('./approve.ts')).runDeny(argv, context)],
  ['audit', async (argv, context) => (await import('./audit/run.ts')).runAudit(argv, context)],
  ['suggest', async (argv, context) => (await import('./suggest/run.ts')).runSuggest(argv, context)],
  ['trust', async (argv, context) => (await import('./trust.ts')).runTrust(argv, context)],
  ['doctor', async (argv, context) => (await import('./doctor/run.ts')).runDoctor(argv, context)],
]);

/** Runs the `cloud-hitl` command and resolves with its exit code. It never rejects. */
export async function runCli([name, ...rest]: string[], context: CliContext): Promise<number> {
  try {
    return await dispatch(name, rest, context);
  } catch (error) {
    const topic = name !== undefined && subcommands.has(name) ? ` ${name}` : '';
    const hint = error instanceof UsageError ? `Run "cloud-hitl${topic} --help" for usage.\n` : '';
    context.stderr.write(`cloud-hitl: ${escapeInvisible((error as Error).message)}\n${hint}`);
    return error instanceof UsageError || error instanceof SettingsError ? 2 : 1;
  }
}

async function dispatch(name: string | undefined, rest: string[], context: CliContext): Promise<number> {
  if (name === undefined) {
    context.stderr.write(help);
    return 2;
  }

  if (['-h', '--help', 'help'].includes(name)) {
    if (rest.length > 0) {
      return dispatch(rest[0], ['--help'], context);
    }

    context.stdout.write(help);
    return 0;
  }

  if (['-v', '--version'].includes(name)) {
    context.stdout.write(`${packageJson.version}\n`);
    return 0;
  }

  const subcommand = subcommands.get(name);
  if (subcommand === undefined) {
    // The word is not repeated: it may be a whole command, with secrets, that was meant for `check`.
    const names = [...subcommands.keys()];
    const nearest = findNearest(name, names);
    throw new UsageError(
      `Unknown command. ${nearest ? `Did you mean "${nearest}"?` : `Expected one of ${names.join(', ')}.`}`,
    );
  }

  // An offline check is kept working on older Nodes, since other programs embed it.
  const [major, minor] = process.versions.node.split('.').map(Number) as [number, number];
  if ((name !== 'check' || rest.includes('--online')) && (major < 22 || (major === 22 && minor < 13))) {
    throw new Error(`Expected Node 22.13 or later, but this is ${process.version}.`);
  }

  return subcommand(rest, context);
}
