import { splitName } from '../../grammar/names.ts';
import type { ToolMeaning, ToolUse } from '../../providers/tools.ts';
import type { Provider } from '../../providers/types.ts';
import type { Guarded } from '../types.ts';

const commandKeys = ['cli_command', 'cliCommand', 'command', 'commands', 'cmd', 'script'];
const runningWords = new Set(['call', 'run', 'exec', 'execute', 'start', 'invoke', 'shell', 'bash', 'terminal', 'cli']);

/** `isLocal` says that the commands go to a shell on this machine, and not to a cloud's server with its own sign-in. */
export type Meant = ToolMeaning & { isLocal?: boolean };

/** What a tool does to a cloud. A tool of any other server passes, even if its text quotes a command. */
export function findMeaning(use: ToolUse, guarded: Guarded): Meant | undefined {
  const provider = findProvider(use, guarded);
  const commands = listCommands(use);
  const programs = provider?.grammars.flatMap((grammar) => grammar.programs) ?? [];
  const isCliCall = commands.some((command) => programs.includes(command.trim().split(/\s/, 1)[0]!));
  if (isCliCall || (commands.length > 0 && (!provider || /shell/i.test(use.tool)))) {
    return { commands, isLocal: !isCliCall && !/ssh|remote/i.test(`${use.server} ${use.tool}`) };
  }

  return provider?.tools?.read(use);
}

function findProvider({ server, tool }: ToolUse, { providers, servers }: Guarded): Provider | undefined {
  const given = Object.entries(servers).find(([name]) => foldServer(name) === foldServer(server))?.[1];
  if (given !== undefined) {
    return providers.find(({ name }) => name === given);
  }

  const words = [...server.toLowerCase().split(/[^a-z\d]+/), foldServer(server)];
  return (
    providers.find(({ tools }) => tools?.tools?.test(tool)) ??
    providers.find(({ tools }) => words.some((word) => tools?.servers.test(word)))
  );
}

// Each host spells the punctuation in a server's name in its own way.
function foldServer(name: string): string {
  return name.toLowerCase().replaceAll(/[^a-z\d]/g, '');
}

function listCommands({ tool, input }: ToolUse): string[] {
  const runs = splitName(tool).some((word) => runningWords.has(word));
  const given = runs ? commandKeys.flatMap((key) => input[key]) : [];
  return given.filter((command) => typeof command === 'string');
}
