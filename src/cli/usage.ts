import { parseArgs, type ParseArgsConfig } from 'node:util';

/** A mistake in the command line. The CLI prints the message and exits with 2. */
export class UsageError extends Error {
  override name = 'UsageError';
}

/** `parseArgs`, with its complaints as a `UsageError`. */
export function parseArguments<Config extends ParseArgsConfig>(config: Config): ReturnType<typeof parseArgs<Config>> {
  try {
    return parseArgs(config);
  } catch (error) {
    // The sentences after the first give advice that does not fit here.
    throw new UsageError(`${(error as Error).message.split(/\.\s/)[0]!.replace(/\.$/, '')}.`);
  }
}
