import type { Draft } from '../../grammar/draft.ts';
import { flagValue, hasFlag } from '../../grammar/flags.ts';
import type { CommandLine } from './command-line.ts';
import { kubectl } from './grammars.ts';
import { listSpellings } from './kinds.ts';
import type { Objects, Selection } from './objects.ts';

/** The kind is the action, unless the command has a second word of its own, as `rollout restart` has. */
export function nameObjects(
  draft: Draft,
  line: CommandLine,
  { kind, names }: Objects,
  { sources, hasGaps }: Selection,
): void {
  const { verb, command, parsed } = line;
  const isUnread = kind === '' && sources.length > 0;
  draft.operands = names.map(({ value }) => value);
  draft.uncertain.flags ||= isUnread;
  if (command.length === 1 || verb === 'create') {
    draft.action = kind;
    draft.targets = names;
    draft.aliases = kind === '' ? [] : listSpellings(kind).map((spelling) => `${verb} ${spelling}`);
    draft.uncertain.action ||= kind === '' && (hasGaps || isUnread);
  } else {
    draft.targets = kind === '' ? names : names.map((name) => ({ ...name, text: `${kind}/${name.text}` }));
  }

  if (draft.effect === 'read') {
    return;
  }

  if (isUnread) {
    draft.details.push(kubectl.because('unread-files'));
  } else {
    sources.forEach((value) => draft.details.push({ name: 'file', value, isCode: false }));
  }

  // It needs no `--all` to restart every deployment.
  if (verb === 'rollout' && kind !== '' && names.length === 0 && !hasFlag(parsed, 'selector')) {
    draft.targets = parsed.operands.slice(command.length);
    draft.warnings.push('everything');
  }
}

/** For a command that takes no kind. What follows `--` is the container's, and what follows a setting may be a secret. */
export function nameOperands(draft: Draft, { verb, command, parsed }: CommandLine): void {
  const operands = parsed.operands.slice(command.length, parsed.beforeDashes);
  draft.targets = /^(?:cp|drain|cordon|uncordon|certificate)$/.test(verb) ? operands : operands.slice(0, 1);
  const output = verb === 'kustomize' && flagValue(parsed, 'output');
  if (output) {
    draft.files.push({ path: output, access: 'write' });
  }

  for (const [index, path] of verb === 'cp' ? operands.entries() : []) {
    if (!path.text.includes(':')) {
      draft.files.push({ path, access: index === 0 ? 'read' : 'write', isRecursive: index === 0 });
    }
  }
}
