import type { Word } from '../shell/types.ts';
import type { Arguments } from './arguments.ts';
import type { Outcome } from './commands.ts';
import type { Finding } from '../classify/types.ts';
import type { Operation } from '../model/operation.ts';

/** A finding before redaction. Only `toFinding` may turn one into something that is shown. */
export type Draft = Omit<Operation, 'command' | 'via' | 'source' | 'targets'> &
  Omit<Finding, 'operation'> & {
    targets: Word[];
    /** Calls in the same command may run as someone else than the files now say. */
    changesIdentity?: boolean;
  };

/** The draft for a command whose first `length` operands name it: the service, then the action. */
export function createDraft(cli: string, parsed: Arguments, outcome: Outcome): Draft {
  const { operands, flags, open } = parsed;
  const service = operands[0];
  const action = operands.slice(1, outcome.length);
  const rest = operands.slice(Math.max(outcome.length, 1));
  const serviceIsUnknown = service !== undefined && service.value === undefined;
  return {
    cli,
    service: service?.text ?? '',
    action: action.length === 1 ? action[0]!.text : action.map((word) => word.text).join(' '),
    effect: outcome.effect,
    reason: outcome.reason,
    targets: [],
    profile: undefined,
    region: undefined,
    warnings: [],
    aliases: outcome.aliases ?? [],
    flags: flags.map(({ name, value }) => [name, value ? value.value : ''] as const),
    operands: rest.map((word) => word.value),
    uncertain: {
      service: serviceIsUnknown,
      action: serviceIsUnknown || action.some((word) => word.value === undefined),
      profile: false,
      region: false,
      flags: open || flags.some((flag) => flag.value?.splits) || rest.some((word) => word.splits),
    },
    protection: outcome.protection,
    api: undefined,
    changesIdentity: outcome.changesIdentity,
  };
}
