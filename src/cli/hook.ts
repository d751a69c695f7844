import { writeSync } from 'node:fs';
import { probe } from '../doctor/protocol.ts';
import { failClosed } from '../gate/gate.ts';
import { beforeCall } from '../hook/before.ts';
import { DEADLINE_MS } from '../hook/deadline.ts';
import { parseInput } from '../hook/input.ts';
import { takeRun } from '../hook/running.ts';
import type { Hook, HookInput, Setup, Stop } from '../hook/types.ts';
import { hooks } from '../hosts/list.ts';
import { createClassifyOptions, findOverrides, readSettings, settingsOrDefaults } from '../hosts/setup.ts';
import { escapeInvisible } from '../text/escape.ts';
import { chooseLanguage, type CliContext } from './context.ts';
import { UsageError } from './usage.ts';

const help = `Usage: cloud-hitl hook HOST

Reads a tool call from a host's hook on standard input. "cloud-hitl install HOST" sets it up.

Prints nothing for a call that may run, and otherwise the host's own form of "ask" or "deny".
Exits 2, which every host takes for a denial, when it cannot read its input or runs out of time.
`;

const maximumInputBytes = 64 * 2 ** 20;

export async function runHook(argv: string[], context: CliContext): Promise<number> {
  if (argv[0] === '--help' || argv[0] === '-h') {
    context.stdout.write(help);
    return 0;
  }

  const hook = chooseHook(argv);
  let input: HookInput | undefined;
  const deadline = setTimeout(() => {
    writeSync(2, `cloud-hitl: The call was not run, as it could not be checked within ${DEADLINE_MS / 1000} s.\n`);
    if (input) {
      process.exit(2);
    }

    // Node cannot exit in the middle of a read. The installed command turns a kill into exit code 2.
    process.kill(process.pid, 'SIGKILL');
  }, DEADLINE_MS);
  try {
    input = parseInput(await readText(context));
    if (hook.events.after.includes(input.hook_event_name)) {
      await hearResult(hook, input, context);
    } else {
      const stop = await checkCall(hook, input, context);
      if (stop) {
        context.stdout.write(`${JSON.stringify(hook.reply(stop))}\n`);
      }
    }

    return 0;
  } catch (error) {
    context.stderr.write(`cloud-hitl: The call was not run. ${escapeInvisible((error as Error).message)}\n`);
    return 2;
  } finally {
    clearTimeout(deadline);
  }
}

/** The one host that a command's words name. */
export function chooseHook(words: readonly string[]): Hook {
  const hook = hooks.find(({ name }) => name === words[0]?.toLowerCase());
  if (!hook || words.length > 1) {
    throw new UsageError(`Expected one host: ${hooks.map(({ name }) => name).join(', ')}.`);
  }

  return hook;
}

export function readSetup(context: CliContext): Setup {
  const { env, home, dataDirectory } = context;
  const chosen = settingsOrDefaults(() => readSettings(context, findOverrides(context)));
  return {
    ...chosen,
    env,
    home,
    dataDirectory,
    classifyOptions: createClassifyOptions(chosen.settings, context),
    language: chooseLanguage(chosen.settings, context),
    warn: (message) => context.stderr.write(`cloud-hitl: ${escapeInvisible(message)}\n`),
  };
}

async function checkCall(hook: Hook, input: HookInput, context: CliContext): Promise<Stop | undefined> {
  if (input.hook_event_name !== hook.events.before) {
    throw new Error(
      `Expected one of ${hook.title}'s events: ${[hook.events.before, ...hook.events.after].join(', ')}.`,
    );
  }

  const setup = readSetup(context);
  try {
    return input.tool_input[probe.parameter]
      ? { decision: 'deny', message: probe.reply }
      : await beforeCall(hook, input, setup);
  } catch (error) {
    return failClosed(error, setup);
  }
}

// The call has run, so there is nothing left to stop.
async function hearResult(hook: Hook, input: HookInput, context: CliContext): Promise<void> {
  try {
    const run = takeRun(input, context.dataDirectory);
    if (run) {
      (await import('../hook/after.ts')).afterCall(hook, input, run, readSetup(context));
    }
  } catch (error) {
    context.stderr.write(`cloud-hitl: The result was not recorded. ${escapeInvisible((error as Error).message)}\n`);
  }
}

async function readText(context: CliContext): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of context.readInput()) {
    chunks.push(Buffer.from(chunk));
    size += chunks.at(-1)!.length;
    if (size > maximumInputBytes) {
      throw new Error(`Expected at most ${maximumInputBytes} bytes of input, got more.`);
    }
  }

  return Buffer.concat(chunks).toString();
}
