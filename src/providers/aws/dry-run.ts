import type { Flag } from '../../grammar/arguments.ts';
import { hasFlag } from '../../grammar/flags.ts';
import { matchesAny } from '../../text/glob.ts';
import { isListed, listNames } from '../../text/lists.ts';
import type { AwsArguments } from './arguments.ts';
import { aws } from './grammar.ts';

/** Whether the CLI ends before it sends anything. It takes `--help` for a mistake, and says where the help is. */
export function showsHelp(parsed: AwsArguments): boolean {
  const { operands, length, endsInHelp, open } = parsed;
  const names = operands.slice(0, length).map(({ value }) => value);
  // Any other word on its own may be a plugin, or an alias on another machine.
  const isBare = length === 0 || (length === 1 && isListed(names[0]!, aws.own.services));
  return !open && (isBare || names.includes('help') || endsInHelp || parsed.flags.some(isHelp));
}

// A shorter start could be that of another flag, as `--h` is of `--host-ids`.
function isHelp({ name }: Flag): boolean {
  return name === 'help' || name === 'version' || name.startsWith('generate-cli');
}

/** Whether a dry run surely prevents the change. Only a typed flag counts, since it beats `--cli-input-json`. */
export function isDryRun(parsed: AwsArguments): boolean {
  const { operands, flags, open, beforeDashes } = parsed;
  const service = operands[0]?.text;
  const operation = operands[1]?.text;
  if (service === 's3' && beforeDashes === undefined) {
    // An unknown word beyond the paths could be a flag that swallows this one.
    return hasFlag(parsed, 'dryrun') && !(open && operands.length > (operation === 'rm' ? 3 : 4));
  }

  const last = flags.findLast(({ name }) => name === 'dry-run' || (name.length > 3 && 'no-dry-run'.startsWith(name)));
  return !open && last?.name === 'dry-run' && matchesAny(`${service}:${operation}`, listNames(aws.own.dryRuns));
}
