import { type Command, findCommand } from '../../grammar/commands.ts';
import { createDraft, type Draft, passAsRead } from '../../grammar/draft.ts';
import { findException } from '../../grammar/exceptions.ts';
import { findShift, hasFlag } from '../../grammar/flags.ts';
import { assessName } from '../../grammar/lexicon.ts';
import { addNotices } from '../../grammar/notices.ts';
import { help, unknownAction } from '../../grammar/reasons.ts';
import { checkSteering } from '../../grammar/steering.ts';
import { applyTransfer } from '../../grammar/transfer.ts';
import { findWarnings } from '../../grammar/warnings.ts';
import type { Machine } from '../../machine/machine.ts';
import type { Invocation, Word } from '../../shell/types.ts';
import { expandAliases } from './aliases.ts';
import type { AwsArguments } from './arguments.ts';
import { isDryRun, showsHelp } from './dry-run.ts';
import { aws } from './grammar.ts';
import { addInput, listLoadedFiles, loadFiles } from './input.ts';
import { applyScope, checkMovedFiles } from './scope.ts';

/** Judges one run of `aws`. */
export function draftAws(invocation: Invocation, machine: Machine): Draft {
  const { parsed: typed, opaque } = expandAliases(invocation, machine);
  // Only typed words are the CLI's own flags. The operation also gets those of `--cli-input-json`.
  const parsed = addInput(typed, invocation, machine);
  const loaded = loadFiles(parsed, invocation, machine);
  const command: Command = opaque
    ? { effect: 'unknown', reason: aws.because('alias', { name: opaque }), length: typed.length }
    : findOperation(typed, loaded);
  const draft = createDraft('aws', parsed, command);
  const operands = parsed.operands.slice(command.length);
  draft.uncertain.action ||= command.effect === 'unknown';
  draft.files = listLoadedFiles(parsed, operands).map((path) => ({ path, access: 'read' }));

  if (draft.service === 's3' && ['cp', 'mv', 'sync'].includes(draft.action)) {
    applyTransfer(draft, parsed);
  } else if (!command.local && draft.service !== 's3') {
    listOutputFiles(parsed).forEach((path) => draft.files.push({ path, access: 'write' }));
  }

  // A dry run prevents a change. Not every server takes it to mean that a secret is withheld.
  if ((draft.effect === 'write' || draft.effect === 'destructive') && isDryRun(typed)) {
    passAsRead(draft);
  }

  if (command.reason !== help.reason) {
    applyScope(draft, typed, invocation, machine);
  }

  // Without a signature, a request carries no credential to whichever host gets it.
  const isUnsigned = !typed.open && hasFlag(typed, 'no-sign-request');
  const flags = isUnsigned ? typed.flags.filter(({ name }) => name !== 'endpoint-url') : typed.flags;
  checkSteering(draft, flags, aws, invocation, machine);
  checkMovedFiles(draft, invocation, machine);

  // What a file holds may raise a warning, but only its path is shown.
  if (loaded !== parsed && draft.effect !== 'read') {
    draft.warnings.push(...findWarnings(draft, loaded, aws));
  }

  draft.targets = draft.targets.concat(listNamedTargets(draft, operands));
  addNotices(draft, parsed, aws, invocation);
  return draft;
}

// The value that `configure set` stores may be a key.
function listNamedTargets({ service }: Draft, operands: Word[]): Word[] {
  return service === 's3' ? operands : service === 'configure' || service === 'ddb' ? operands.slice(0, 1) : [];
}

function findOperation(typed: AwsArguments, loaded: AwsArguments): Command {
  const { operands, length } = typed;
  const service = operands[0]?.value;
  const operation = operands[1]?.value;
  if (
    findShift(typed, Math.min(length, 2)) ||
    (length > 0 && service === undefined) ||
    (length > 1 && operation === undefined)
  ) {
    return { ...unknownAction, length };
  }

  if (showsHelp(typed)) {
    return { ...help, length, local: true };
  }

  const found = findCommand([loaded], aws);
  if (found || service === undefined || operation === undefined) {
    return { ...(found ?? unknownAction), length };
  }

  const { effect, reason } = findException(aws, service, operation) ?? assessName(operation, { grammar: aws });
  return { effect, reason, length };
}

// An operation that returns a payload saves it to its one operand, which after a flag looks like one more value.
function listOutputFiles({ operands, flags, length }: AwsArguments): Word[] {
  if (!/^(?:get|export|invoke|select|download)|thumbnail$/.test(operands[1]?.text ?? '')) {
    return [];
  }

  const further = flags.filter(({ name }, index) => name === flags[index - 1]?.name || name === 'save-as');
  return [...operands.slice(length), ...further.flatMap(({ value }) => value ?? [])];
}
