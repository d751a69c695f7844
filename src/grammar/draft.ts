import type { Note } from '../model/note.ts';
import { both, type Reason } from '../model/reason.ts';
import type { Effect, Warning } from '../model/risk.ts';
import type { Scope, ScopeKey } from '../model/scope.ts';
import type { Word } from '../shell/types.ts';
import type { Arguments } from './arguments.ts';
import type { Command } from './commands.ts';
import { findShift } from './flags.ts';
import { because } from './reasons.ts';

/** What policy and advisers may know of an operation beyond what is shown. It is never serialised. */
export type Facts = {
  /** `service action` names under which `ask` and `deny` rules find it, other than its own. */
  aliases: readonly string[];
  /** Another name of what a key of the scope holds, such as a subscription's id, by which rules find it too. */
  scopeAliases?: Partial<Record<ScopeKey, string>>;
  /** Unredacted flags by name, without dashes. A switch has the value `''`; an unknown value is `undefined`. */
  flags: ReadonlyArray<readonly [name: string, value: string | undefined]>;
  /** Unredacted positional arguments after the action. */
  operands: ReadonlyArray<string | undefined>;
  /** What the shell left open, so that a rule which depends on it takes the stricter outcome. */
  uncertain: Partial<Record<'service' | 'action' | 'flags' | ScopeKey, boolean>>;
  /** It touches the gate itself. `deny` is final; `ask` is a floor that no rule, setting or adviser lowers. */
  protection?: 'ask' | 'deny';
  /** Who signs, by a name that is no secret, or `''` when the scope says it all. Without it, nothing is granted. */
  signer?: string;
  /** A person may allow it for a chat session although it is no plain write. */
  isGrantable?: boolean;
  /** It gives away the CLI's own credentials, so that only a rule which says `secret` allows it. */
  exposesSignIn?: boolean;
  /** A flag may take several words, all but the first of which look like operands. */
  hasListFlags?: boolean;
  /** It is an everyday command of a host, which is found only because a rule names it. */
  isOnlyForRules?: boolean;
  /** The command makes or edits the script that it runs, which can be read once the two are separate calls. */
  needsSplit?: boolean;
  /** The digest of the script and imports that make the call, by which a rule trusts them. */
  script?: string;
  /** Takes from the call's output what a later call should show. */
  note?(output: string): Omit<Note, 'time'> | undefined;
  /** The provider's own account of the call, for an adviser of the same cloud. It holds no secret. */
  native?: unknown;
};

/** An operation before redaction. Only `toFinding` may turn one into something that is shown. */
export type Draft = Facts & {
  cli: string;
  service: string;
  action: string;
  effect: Effect;
  reason: Reason;
  scope: Scope;
  /** The keys of the scope that the command chose itself, and that no stored setting moves. */
  stated: ScopeKey[];
  targets: Word[];
  warnings: Warning[];
  details: Array<Reason | { name: string; value: Word; isCode: boolean }>;
  /** Local files that it reads or writes, as `file://` or a download does, which self-protection then checks. */
  files: Array<{ path: Word; access: 'read' | 'write'; isRecursive?: boolean }>;
  /** The providers whose stored scope it changes. */
  changesScope?: string;
  /** Something besides its name made it riskier. */
  isRaised?: boolean;
};

/** The draft for a command whose first `length` operands name it: the service, then the action. */
export function createDraft(cli: string, parsed: Arguments, command: Command): Draft {
  const { operands, flags, open } = parsed;
  const service = command.length === 0 ? undefined : operands[0];
  const action = operands.slice(1, command.length);
  const rest = operands.slice(command.length);
  const isShifted = command.effect === 'unknown' && findShift(parsed) !== undefined;
  const isServiceUnknown = isShifted || (service !== undefined && service.value === undefined);
  return {
    cli,
    service: service?.text ?? '',
    action: action.map((word) => word.text).join(' '),
    effect: command.effect,
    reason: command.reason,
    scope: {},
    stated: [],
    targets: [],
    warnings: [...(command.warnings ?? [])],
    details: [],
    files: [],
    aliases: command.aliases ?? [],
    flags: flags.map(({ name, value }) => [name, value ? value.value : ''] as const),
    operands: rest.map((word) => word.value),
    uncertain: {
      service: isServiceUnknown,
      action: isServiceUnknown || action.some((word) => word.value === undefined),
      flags: open || flags.some((flag) => flag.value?.splits) || rest.some((word) => word.splits),
    },
    protection: command.protection,
    changesScope: command.changesScope,
    isGrantable: command.isGrantable,
  };
}

/** Makes a draft stricter. A delete stays a delete, and then the reason is added to its own. */
export function raise(draft: Draft, effect: Effect, reason: Reason): void {
  draft.isRaised = true;
  draft.isGrantable = false;
  draft.exposesSignIn ||= effect === 'secret';
  draft.reason = draft.effect === 'read' ? reason : both(reason, draft.reason);
  if (draft.effect === 'read' || draft.effect === 'write') {
    draft.effect = effect;
  }
}

/** Makes a read of a change that something prevents or keeps on this machine, such as a dry run. */
export function passAsRead(draft: Draft, reason = because('dry-run')): void {
  draft.effect = 'read';
  draft.reason = reason;
  draft.warnings = [];
}

/** Sets one key of the scope: to the word that a flag or variable gives, or else to what the CLI's files say. */
export function chooseScope(
  draft: Draft,
  key: ScopeKey,
  stated: Word | undefined,
  stored: string | null | undefined,
): void {
  const value = stated ? (stated.value ?? null) : stored;
  if (stated) {
    draft.stated.push(key);
  }

  if (value !== undefined) {
    draft.scope[key] = value;
  }

  // An unknown word may bring the flag that chooses.
  draft.uncertain[key] = value === null || draft.uncertain.flags;
}
